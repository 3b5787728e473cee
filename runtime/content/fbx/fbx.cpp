#include "content/fbx/fbx.h"

#include "content/fbx/meshes.h"
#include "content/fbx/takes.h"

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>

#include <stdexcept>

namespace fbx {

namespace {

bool has(const std::string &text, const char *part) {
    return text.find(part) != std::string::npos;
}

// Assimp leaves out an object that it cannot read, and only logs why.
class Losses : public Assimp::Logger {
  public:
    std::string damage;   // the first that no exporter would write
    std::string omission; // the first of the rest

  private:
    void OnError(const char *logged) override {
        const std::string message = logged;
        if (message.rfind("FBX: ", 0) == 0) return; // such as a mesh with no material
        const bool unreadable = has(message, "FBX-Parser") && !has(message, "required element");
        const bool damaged = unreadable || has(message, "ompression") || has(message, "of range");
        std::string &first = damaged ? damage : omission;
        if (first.empty()) first = message;
    }
    void OnWarn(const char *) override {
    }
    void OnInfo(const char *) override {
    }
    void OnDebug(const char *) override {
    }
    void OnVerboseDebug(const char *) override {
    }
    bool attachStream(Assimp::LogStream *, unsigned) override {
        return false;
    }
    bool detachStream(Assimp::LogStream *, unsigned) override {
        return false;
    }
};

// Assimp's words may quote any bytes of the file.
std::string quoted(std::string message) {
    for (char &letter : message) {
        if (letter < ' ' || letter > '~') letter = '?';
    }
    return " (" + message.substr(0, 200) + ")";
}

[[noreturn]] void refuse(const std::string &file, const std::string &problem) {
    if (has(problem, "bad_alloc")) throw std::bad_alloc();
    if (has(problem, "old format version"))
        throw std::runtime_error("it is FBX 6 or older; export it as FBX 2011 or later");
    if (file.rfind("version https://git-lfs", 0) == 0)
        throw std::runtime_error("it is only a Git LFS pointer; `git lfs pull` fetches the file");
    if (!has(file.substr(0, 1024), "FBX")) throw std::runtime_error("it is not an FBX file");
    throw std::runtime_error("it is damaged or cut short" + quoted(problem));
}

// Neither is ever freed: see `finish` in the converter.
const aiScene &read_scene(const std::string &file, std::string &warning) {
    static auto *losses = new Losses;
    static auto *importer = new Assimp::Importer;
    Assimp::DefaultLogger::set(losses);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true); // see nodes.h
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, false);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_EMBEDDED_TEXTURES_LEGACY_NAMING, true);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    const size_t start = file.rfind("\xef\xbb\xbf", 0) == 0 ? 3 : 0; // a byte order mark
    const aiScene *scene = importer->ReadFileFromMemory(file.data() + start, file.size() - start,
                                                        aiProcess_Triangulate, "fbx");
    if (!scene) refuse(file, importer->GetErrorString());
    if (!losses->damage.empty()) refuse(file, losses->damage);
    if (!losses->omission.empty()) warning = "a part of it is left out" + quoted(losses->omission);
    return *scene;
}

} // namespace

std::string to_glb(const std::string &file, std::string &warning) {
    const aiScene &scene = read_scene(file, warning);
    const Nodes nodes(scene);
    Glb glb;
    nodes.write(glb);
    write_meshes(scene, nodes, write_materials(scene, glb), glb);
    write_takes(scene, nodes, glb);
    return glb.bytes();
}

} // namespace fbx

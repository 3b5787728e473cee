#include "content/fbx/scene.h"

#include "content/fbx/prepare.h"

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>

#include <algorithm>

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

// Assimp's words may quote any bytes. Its places are in the prepared file, and so would mislead.
std::string plain(std::string message) {
    const size_t open = message.find('('), close = message.find(") ");
    if (message.rfind("FBX-", 0) == 0 && open < close && close != message.npos)
        message.erase(0, close + 2);
    std::replace_if(
        message.begin(), message.end(), [](char letter) { return letter < ' ' || letter > '~'; },
        '?');
    return message.substr(0, 200);
}

} // namespace

const aiScene &read_scene(const Document &document, std::string &warning) {
    static auto *losses = new Losses;
    static auto *importer = new Assimp::Importer;
    Assimp::DefaultLogger::set(losses);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_EMBEDDED_TEXTURES_LEGACY_NAMING, true);
    const std::string file = prepare_for_assimp(document);
    const aiScene *scene =
        importer->ReadFileFromMemory(file.data(), file.size(), aiProcess_Triangulate, "fbx");
    if (!scene && has(importer->GetErrorString(), "bad_alloc")) throw std::bad_alloc();
    if (!scene) fail_damaged(plain(importer->GetErrorString()));
    if (!losses->damage.empty()) fail_damaged(plain(losses->damage));
    if (losses->omission.empty()) return *scene;
    if (!scene->mNumMeshes) fail_damaged(plain(losses->omission));
    warning = "a part of it is left out: " + plain(losses->omission);
    return *scene;
}

} // namespace fbx

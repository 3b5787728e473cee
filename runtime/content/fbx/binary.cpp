// After the header, each element has the offset of its end, the number and size of its values, its
// name, its values, and then any children. An element of all zeros ends a list of them.
#include "content/fbx/binary.h"

#include <stdexcept>

namespace fbx {

namespace {

constexpr size_t VERSION_AT = 23, HEADER = 27;
constexpr uint32_t FIRST_WIDE_VERSION = 7500;

// Of an offset or a count.
size_t word_size(std::string_view file) {
    return load<uint32_t>(&file[VERSION_AT]) >= FIRST_WIDE_VERSION ? 8 : 4;
}

std::string word(uint64_t number, size_t size) {
    return {reinterpret_cast<const char *>(&number), size};
}

class Reader {
  public:
    explicit Reader(std::string_view file) : file(file) {
        take(HEADER);
        size = word_size(file);
    }

    void read_children(Element &parent, uint64_t end, int depth) {
        if (depth > DEEPEST_ELEMENT) fail("its elements nest too deeply");
        while (at < end) {
            const uint64_t child_end = take_word(size), count = take_word(size);
            take_word(size);
            const std::string_view name = take(take_word(1));
            if (!child_end) return;
            if (child_end > file.size()) cut_short();
            Element &child = parent.children.emplace_back();
            child.name = name;
            for (uint64_t i = 0; i < count; i++) child.values.push_back(take_value());
            child.has_braces = at < child_end;
            read_children(child, child_end, depth + 1);
            if (at != child_end) fail("an element is not as long as it says");
        }
    }

  private:
    [[noreturn]] void fail(const std::string &reason) const {
        fail_damaged(reason + ", at byte " + std::to_string(at));
    }

    [[noreturn]] void cut_short() const {
        throw std::runtime_error("it is cut short or damaged: it needs more than its " +
                                 std::to_string(file.size()) + " bytes");
    }

    std::string_view take(uint64_t length) {
        if (length > file.size() - at) cut_short();
        at += length;
        return file.substr(at - length, length);
    }

    uint64_t take_word(size_t length) {
        uint64_t number = 0;
        memcpy(&number, take(length).data(), length);
        return number;
    }

    uint64_t take_length(char type) {
        const auto among = [&](std::string_view types) { return types.find(type) != types.npos; };
        if (among("BCZ")) return 1;
        if (among("Y")) return 2;
        if (among("IF")) return 4;
        if (among("DL")) return 8;
        if (among("SR")) return take_word(4);
        if (!among("bcdfil")) fail("a value is of no known type");
        take(8); // an array's count and encoding
        return take_word(4);
    }

    Value take_value() {
        const size_t start = at;
        take(take_length(take(1)[0]));
        return {file.substr(start, at - start), true};
    }

    std::string_view file;
    size_t at = 0, size = 0;
};

void write_children(const Element &parent, size_t size, std::string &out) {
    for (const Element &child : parent.children) {
        const size_t start = out.size();
        size_t length = 0;
        for (const Value &value : child.values) length += value.bytes.size();
        out += word(0, size) + word(child.values.size(), size) + word(length, size);
        out.append(word(child.name.size(), 1)).append(child.name);
        for (const Value &value : child.values) out += value.bytes;
        if (child.has_braces) write_children(child, size, out);
        out.replace(start, size, word(out.size(), size));
    }
    out.append(3 * size + 1, '\0');
}

} // namespace

bool is_binary(std::string_view file) {
    return file.rfind("Kaydara FBX Binary", 0) == 0;
}

Element read_binary(std::string_view file) {
    Element root;
    Reader(file).read_children(root, file.size(), 0);
    return root;
}

std::string write_binary(const Element &root, std::string_view original) {
    std::string out(original.substr(0, HEADER));
    write_children(root, word_size(original), out);
    return out;
}

std::string binary_text(const std::string &text) {
    return "S" + word(text.size(), 4) + text;
}

std::string binary_array(char type, const std::vector<int32_t> &numbers) {
    const size_t size = numbers.size() * sizeof(int32_t);
    std::string bytes = type + word(numbers.size(), 4) + word(0, 4) + word(size, 4);
    return bytes.append(reinterpret_cast<const char *>(numbers.data()), size);
}

} // namespace fbx

// An element is `Name: value, "value" { children }`, and a comment runs from `;` to the line's end.
#include "content/fbx/text.h"

#include <algorithm>
#include <stdexcept>

namespace fbx {

namespace {

bool is_gap(char letter) {
    return static_cast<unsigned char>(letter) <= ' ' || letter == ',';
}

bool ends_word(char letter) {
    return is_gap(letter) || letter == ':' || letter == '{' || letter == '}' || letter == ';' ||
           letter == '"';
}

class Reader {
  public:
    explicit Reader(std::string_view file) : file(file) {
    }

    void read_children(Element &parent, int depth) {
        if (depth > DEEPEST_ELEMENT) fail("its elements nest too deeply");
        for (Element *open = nullptr; skip_gaps();) {
            if (take('}')) {
                if (depth == 0) fail("a } closes nothing");
                return;
            }
            if (take('{')) {
                if (!open) fail("a { has no name before it");
                open->has_braces = true;
                read_children(*open, depth + 1);
                open = nullptr;
            } else if (const std::string_view word = take_word(); take(':')) {
                open = &parent.children.emplace_back();
                open->name = word;
            } else {
                if (at == file.size()) cut_short();
                if (!open) fail("a value has no name before it");
                open->values.push_back({word, false});
            }
        }
        if (depth > 0) cut_short();
    }

  private:
    std::string line() const {
        return std::to_string(1 + std::count(file.begin(), file.begin() + at, '\n'));
    }

    [[noreturn]] void fail(const std::string &reason) const {
        fail_damaged(reason + ", on line " + line());
    }

    [[noreturn]] void cut_short() const {
        throw std::runtime_error("it is cut short or damaged: it ends too soon, after line " +
                                 line());
    }

    // Whether anything is left.
    bool skip_gaps() {
        while (at < file.size() && (is_gap(file[at]) || file[at] == ';'))
            at = file[at] == ';' ? std::min(file.find_first_of("\r\n", at), file.size()) : at + 1;
        return at < file.size();
    }

    bool take(char letter) {
        const bool there = at < file.size() && file[at] == letter;
        at += there;
        return there;
    }

    std::string_view take_word() {
        const size_t start = at;
        if (take('"')) {
            const size_t end = file.find('"', at);
            if (end == file.npos) cut_short();
            at = end + 1;
        } else {
            while (at < file.size() && !ends_word(file[at])) at++;
        }
        return file.substr(start, at - start);
    }

    std::string_view file;
    size_t at = 0;
};

void write_children(const Element &parent, std::string &out) {
    for (const Element &child : parent.children) {
        out.append(child.name).append(": ");
        for (const Value &value : child.values)
            out.append(&value == child.values.data() ? "" : ",").append(value.bytes);
        out += child.has_braces ? " {\n" : "\n";
        write_children(child, out);
        if (child.has_braces) out += "}\n";
    }
}

} // namespace

Element read_text(std::string_view file) {
    Element root;
    const std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (file.rfind(byte_order_mark, 0) == 0) file.remove_prefix(byte_order_mark.size());
    Reader(file).read_children(root, 0);
    return root;
}

std::string write_text(const Element &root) {
    std::string out;
    write_children(root, out);
    return out;
}

} // namespace fbx

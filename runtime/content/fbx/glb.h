// Puts a .glb file together in memory.
#pragma once

#include <jansson.h>

#include <cstdint>
#include <string>
#include <vector>

namespace fbx {

class Glb {
  public:
    Glb() = default;
    Glb(const Glb &) = delete;
    ~Glb();

    // Each adds to one of the file's lists, and gives the index there.
    int add(const char *list, json_t *item);
    int add_view(const void *bytes, size_t size);
    // `width` is how many numbers make an item.
    int add_accessor(const std::vector<float> &numbers, int width);
    int add_accessor(const std::vector<uint32_t> &numbers, int width);
    // Of vectors, most of which are zero.
    int add_sparse_accessor(const std::vector<float> &numbers);

    json_t *item(const char *list, int index) const;
    std::string bytes() const;

    json_t *const root = json_pack("{s{ss}}", "asset", "version", "2.0");

  private:
    json_t *accessor(int type, size_t count, int width);

    std::string buffer;
};

void set(json_t *object, const char *key, json_t *value);
void set(json_t *object, const char *key, int value);
// The object's list of that name, which is added if need be.
json_t *list_in(json_t *object, const char *key);
// Throws if one is not finite.
json_t *json_numbers(const std::vector<double> &numbers);
// What is not UTF-8 is taken as Latin-1.
json_t *json_text(const std::string &text);

} // namespace fbx

// Container images, as `docker save` and the OCI layout have them.
#pragma once

#include "files/tree.hpp"

namespace gencode {

// Whether an image keeps a manifest or a layer under such a <path>.
bool is_part_of_image(std::string_view path);

// What a container of the image in <folder> sees; null if there is no image. Of several platforms,
// it is the one for <cpu>, or else for x86-64. Throws Unreadable.
std::shared_ptr<Tree> open_image(const Tree &tree, const std::string &folder,
                                 const std::string &cpu, const Interest &interest);

} // namespace gencode

#pragma once

#include <zip.h>

#include <cstddef>
#include <memory>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/army/formats.h"

namespace adjutant::army {

/// A zip file of XML parts, as XLSX and ODS both are. The bytes and the builder must outlive it.
class Package {
public:
    Package(std::string_view bytes, const WorkbookBuilder& builder);

    /// Empty if there is no such part.
    pugi::xml_document part(const std::string& name) const;
    [[noreturn]] void refuse_as_damaged() const;

private:
    const WorkbookBuilder& builder_;
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, zip_discard};
    mutable std::size_t unzipped_ = 0;
};

// Programs choose their own prefixes for XML's namespaces, so these go by what follows the colon.
std::string_view local_name(const char* name);
std::string_view attribute_of(pugi::xml_node node, std::string_view name);
/// Every element of that name below `root`, in order, but none inside another.
std::vector<pugi::xml_node> elements_in(pugi::xml_node root, std::string_view name);
/// The node that follows in the text, without leaving `root`. With `skip`, it passes over what `node` holds.
pugi::xml_node next_in(pugi::xml_node root, pugi::xml_node node, bool skip);

std::size_t count_from(std::string_view digits, std::size_t otherwise);

}  // namespace adjutant::army

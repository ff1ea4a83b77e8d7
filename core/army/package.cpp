#include "core/army/package.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace adjutant::army {

Package::Package(std::string_view bytes, const WorkbookBuilder& builder) : builder_(builder) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    refuse_as_damaged();
}

void Package::refuse_as_damaged() const {
    builder_.refuse("is cut off or damaged. Save it again from the spreadsheet.");
}

pugi::xml_document Package::part(const std::string& name) const {
    pugi::xml_document document;
    zip_stat_t entry;
    if (name.empty() || zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &entry) != 0) return document;
    if (entry.size > most_unzipped_bytes - unzipped_) {
        builder_.refuse(fmt::format("unzips to more than the limit of {} MB. Copy the list to a file of its own.",
                                    most_unzipped_bytes >> 20U));
    }
    std::string xml(static_cast<std::size_t>(entry.size), '\0');
    unzipped_ += xml.size();
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_.get(), entry.index, 0),
                                                                  zip_fclose);
    // libzip compares the checksum when it is asked for more than there is.
    char more = 0;
    if (!file || zip_fread(file.get(), xml.data(), xml.size()) != std::ssize(xml) ||
        zip_fread(file.get(), &more, 1) != 0)
        refuse_as_damaged();
    // Each tag and attribute takes ten times its bytes or more to hold.
    constexpr std::ptrdiff_t most_marks = 7 * most_cells;
    if (std::ranges::count_if(xml, [](char byte) { return byte == '<' || byte == '='; }) > most_marks)
        builder_.refuse("has too many cells. Copy the list to a file of its own.");
    if (!document.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata)) refuse_as_damaged();
    return document;
}

std::string_view local_name(const char* name) {
    const std::string_view whole = name;
    return whole.substr(whole.find(':') + 1);
}

std::string_view attribute_of(pugi::xml_node node, std::string_view name) {
    return node.find_attribute([name](pugi::xml_attribute each) { return local_name(each.name()) == name; }).value();
}

pugi::xml_node next_in(pugi::xml_node root, pugi::xml_node node, bool skip) {
    if (!skip && !node.first_child().empty()) return node.first_child();
    while (node != root && node.next_sibling().empty()) node = node.parent();
    return node == root ? pugi::xml_node() : node.next_sibling();
}

std::vector<pugi::xml_node> elements_in(pugi::xml_node root, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (pugi::xml_node node = root.first_child(); !node.empty();) {
        const bool wanted = local_name(node.name()) == name;
        if (wanted) found.push_back(node);
        node = next_in(root, node, wanted);
    }
    return found;
}

std::size_t count_from(std::string_view digits, std::size_t otherwise) {
    std::uint32_t count = 0;
    return std::from_chars(digits.data(), digits.data() + digits.size(), count).ec == std::errc() ? count : otherwise;
}

}  // namespace adjutant::army

#include "db/row.h"

#include <SQLiteCpp/Column.h>
#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text/text_file.h"

namespace adjutant::db {

void Row::refuse() const {
    throw Damage(fmt::format("a column \"{}\" holds an impossible value", statement_.getColumnName(next_ - 1)));
}

bool Row::skip_null() {
    if (!statement_.isColumnNull(next_)) return false;
    ++next_;
    return true;
}

std::int64_t Row::wide() {
    const SQLite::Column column = statement_.getColumn(next_++);
    if (!column.isInteger()) refuse();
    return column.getInt64();
}

int Row::number(int least, int most) {
    const std::int64_t value = wide();
    if (value < least || value > most) refuse();
    return static_cast<int>(value);
}

double Row::real() {
    const SQLite::Column column = statement_.getColumn(next_++);
    if (!column.isFloat() || !std::isfinite(column.getDouble())) refuse();
    return column.getDouble();
}

std::string Row::text() {
    const SQLite::Column column = statement_.getColumn(next_++);
    if (!column.isText()) refuse();
    std::string value = column.getString();
    if (!is_utf8(value)) refuse();
    return value;
}

std::size_t Row::choice(std::span<const std::string_view> words) {
    const auto found = std::ranges::find(words, text());
    if (found == words.end()) refuse();
    return static_cast<std::size_t>(found - words.begin());
}

Side Row::side() {
    constexpr std::array<std::string_view, 2> words{"first", "second"};
    return static_cast<Side>(choice(words));
}

std::vector<std::uint8_t> Row::bytes() {
    const SQLite::Column column = statement_.getColumn(next_++);
    if (!column.isBlob()) refuse();
    const auto* first = static_cast<const std::uint8_t*>(column.getBlob());
    return {first, first + column.getBytes()};
}

}  // namespace adjutant::db

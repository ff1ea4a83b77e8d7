#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/model/ids.h"

namespace SQLite {
class Statement;
}

namespace adjutant::db {

/// What a reader throws on finding that a file's contents cannot be right. Database::read() turns it into an
/// InputError that names the file.
class Damage : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One parameter of a statement. It refers to text and bytes, and does not copy them.
struct Value {
    Value(std::nullopt_t /*none*/) {}
    Value(int number) : held(std::int64_t{number}) {}
    Value(std::int64_t number) : held(number) {}
    Value(double number) : held(number) {}
    Value(const char* text) : held(std::string_view(text)) {}
    Value(std::string_view text) : held(text) {}
    Value(const std::string& text) : held(std::string_view(text)) {}
    Value(Side side) : Value(side == Side::first ? "first" : "second") {}
    Value(const std::vector<std::uint8_t>& bytes) : held(std::span(bytes)) {}
    template <class Tag>
    Value(Id<Tag> id) : Value(id.value) {}
    template <class T>
    Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value(std::nullopt)) {}

    std::variant<std::monostate, std::int64_t, double, std::string_view, std::span<const std::uint8_t>> held;
};

/// One row of a result, read from left to right. A column of the wrong type or range throws Damage.
class Row {
public:
    explicit Row(SQLite::Statement& statement) : statement_(statement) {}

    /// Passes over the next column if it is NULL, and says whether it was.
    bool skip_null();
    std::int64_t wide();
    int number(int least = std::numeric_limits<int>::min(), int most = std::numeric_limits<int>::max());
    bool flag() { return number(0, 1) == 1; }
    double real();
    std::string text();
    /// Its position among `words`.
    std::size_t choice(std::span<const std::string_view> words);
    Side side();
    std::vector<std::uint8_t> bytes();

private:
    /// Refuses the column just read.
    [[noreturn]] void refuse() const;

    SQLite::Statement& statement_;
    int next_ = 0;
};

}  // namespace adjutant::db

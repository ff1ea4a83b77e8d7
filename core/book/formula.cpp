#include "core/book/formula.h"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cfenv>
#include <cmath>
#include <mutex>
#include <utility>

#include "core/book/book.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::book {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr auto function_names = std::to_array<std::string_view>({"min", "max", "abs", "floor", "ceil", "round", "not"});

/// Each sign as it may be typed, longest first, and as muParser takes it. To muParser a lone = would be an assignment.
constexpr auto signs_typed = std::to_array<Spelling>(
    {{"×", "*"},   {"÷", "/"},   {"−", "-"},   {"–", "-"},   {"≥", ">="},  {"≤", "<="},  {"≠", "!="},
     {"&&", "&&"}, {"||", "||"}, {">=", ">="}, {"<=", "<="}, {"==", "=="}, {"!=", "!="}, {"=", "=="},
     {"<", "<"},   {">", ">"},   {"+", "+"},   {"-", "-"},   {"*", "*"},   {"/", "/"},   {"^", "^"},
     {"(", "("},   {")", ")"},   {",", ","},   {"?", "?"},   {":", ":"}});

constexpr auto signs_shown = std::to_array<Spelling>({{"*", "×"},
                                                      {"/", "÷"},
                                                      {"-", "−"},
                                                      {">=", "≥"},
                                                      {"<=", "≤"},
                                                      {"!=", "≠"},
                                                      {"==", "="},
                                                      {"?", "then"},
                                                      {":", "else"},
                                                      {"&&", "and"},
                                                      {"||", "or"}});

bool is_figure(char letter) {
    return (letter >= '0' && letter <= '9') || letter == '.';
}

bool is_name_letter(char letter) {
    return is_figure(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           static_cast<unsigned char>(letter) > 127;
}

constexpr auto inch_marks = std::to_array<std::string_view>({"\"", "″", "”", "''"});

bool is_function(std::string_view word) {
    return std::ranges::count(function_names, word) > 0;
}

bool ends_a_value(std::string_view token) {
    return token == ")" || (is_name_letter(token[0]) && !is_function(token) && token != "if");
}

constexpr auto comparisons = std::to_array<std::string_view>({"<", "<=", ">", ">=", "==", "!="});

/// Tenths have no exact binary form, so numbers that differ by less than this are the same.
constexpr double hair = 1e-9;

/// Given values, with the place of a sign in `comparisons` between each two.
double all_compare(const double* parts, int count) {
    for (int at = 0; at + 2 < count; at += 2) {
        const bool less = parts[at] < parts[at + 2] - hair;
        const bool more = parts[at] > parts[at + 2] + hair;
        const std::array holds{less, !more, more, !less, !less && !more, less || more};
        if (!holds[static_cast<std::size_t>(parts[at + 1])]) return 0;
    }
    return 1;
}

using Pieces = std::span<const std::string>;

/// The places of these signs, outside any bracket.
std::vector<std::size_t> places_of(Pieces pieces, std::span<const std::string_view> signs) {
    std::vector<std::size_t> places;
    int depth = 0;
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        depth += pieces[at] == "(" ? 1 : pieces[at] == ")" ? -1 : 0;
        if (depth == 0 && std::ranges::count(signs, pieces[at]) > 0) places.push_back(at);
    }
    return places;
}

/// muParser allows no space between a function and its bracket.
std::string spaced(const std::string& piece) {
    return piece == "if" ? "* holds" : is_function(piece) ? piece : piece + ' ';
}

/// Sound arithmetic, rewritten so that muParser reads it as a person does. Only its choices are lazy, so `and` and `or`
/// become choices, and it would take 6 < x <= 12 for (6 < x) <= 12.
std::string as_meant(Pieces pieces) {
    constexpr auto partings = std::to_array<std::string_view>({",", "?", ":"});
    constexpr auto joins = std::to_array<std::string_view>({"||", "&&"});
    std::vector<std::size_t> places;
    // Calls `write(part, sign after it)` for each part between those signs, if there are any.
    const auto rewrite = [&](std::span<const std::string_view> signs, const auto& write) {
        places = places_of(pieces, signs);
        std::string text;
        for (std::size_t i = 0; i <= places.size() && !places.empty(); ++i) {
            const std::size_t from = i == 0 ? 0 : places[i - 1] + 1;
            const std::size_t to = i == places.size() ? pieces.size() : places[i];
            text += write(as_meant(pieces.subspan(from, to - from)), to == pieces.size() ? "" : pieces[to]);
        }
        return text;
    };
    std::string text = rewrite(partings, [](const std::string& part, const std::string& sign) {
        return sign == "?" ? "holds(" + part + ")?" : part + sign;
    });
    if (!text.empty()) return text;
    text = rewrite(std::span(joins).first(1),
                   [](const std::string& part, const std::string& /*sign*/) { return "holds(" + part + ")?1:"; });
    if (!text.empty()) return "(" + text + "0)";
    text = rewrite(std::span(joins).last(1),
                   [](const std::string& part, const std::string& /*sign*/) { return "not(" + part + ")?0:"; });
    if (!text.empty()) return "(" + text + "1)";
    text = rewrite(comparisons, [](const std::string& part, const std::string& sign) {
        return sign.empty() ? part
                            : fmt::format("{},{},", part, std::ranges::find(comparisons, sign) - comparisons.begin());
    });
    if (!text.empty()) return "compare(" + text + ")";
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        text += spaced(pieces[at]);
        if (pieces[at] != "(") continue;
        const std::size_t length = places_of(pieces.subspan(at), std::array{std::string_view(")")}).front() - 1;
        text += as_meant(pieces.subspan(at + 1, length));
        at += length;
    }
    return text;
}

const char* cure_for(const mu::ParserError& error) {
    switch (error.GetCode()) {
    case mu::ecMISSING_PARENS: return "A bracket is not closed. Add a ).";
    case mu::ecUNEXPECTED_PARENS: return "A bracket is out of place. Check that each ( has its ).";
    case mu::ecUNEXPECTED_EOF: return "It ends too soon. Finish it, or take off its last sign.";
    case mu::ecUNEXPECTED_VAL:
    case mu::ecUNEXPECTED_VAR:
    case mu::ecUNEXPECTED_FUN: return "Two values stand side by side. Put a sign such as + or * between them.";
    case mu::ecMISSING_ELSE_CLAUSE:
    case mu::ecMISPLACED_COLON:
    case mu::ecUNEXPECTED_CONDITIONAL: return "Write a choice as: test ? if_so : if_not.";
    case mu::ecTOO_MANY_PARAMS:
    case mu::ecTOO_FEW_PARAMS: return "min and max take several values in brackets, and the other functions take one.";
    default: return "A sign is out of place. Write it as arithmetic, such as max(1, unit.stands - 2).";
    }
}

}  // namespace

/// A muParser works in its own buffers, so each thread takes one of a few, which is made when it is first needed.
struct Expression::Parsers {
    struct Lane {
        std::mutex busy;
        std::unique_ptr<mu::Parser> parser;
        std::vector<double> values;
    };

    /// Throws mu::ParserError.
    double run(std::span<const double> values) {
        static std::atomic<std::size_t> threads;
        thread_local const std::size_t thread = threads++;
        Lane& lane = lanes[thread % lanes.size()];
        const std::scoped_lock lock(lane.busy);
        if (!lane.parser) set_up(lane, values.size());
        std::ranges::copy(values, lane.values.begin());
        // min(3, 1 / 0) is a number, so only the processor's flags tell.
        constexpr int faults = FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW;
        if (may_fault) std::feclearexcept(faults);
        const double result = lane.parser->Eval();
        return may_fault && std::fetestexcept(faults) != 0 ? NAN : result;
    }

    void set_up(Lane& lane, std::size_t names) const {
        // muParser's constructor writes to statics.
        static std::mutex making;
        const std::scoped_lock lock(making);
        auto parser = std::make_unique<mu::Parser>();
        parser->EnableOptimizer(false);
        parser->DefineFun("floor", +[](double value) { return std::floor(value + hair); });
        parser->DefineFun("ceil", +[](double value) { return std::ceil(value - hair); });
        parser->DefineFun("round", +[](double value) { return std::round(value + std::copysign(hair, value)); });
        parser->DefineFun("not", +[](double value) { return std::abs(value) < hair ? 1.0 : 0.0; });
        parser->DefineFun("holds", +[](double value) { return std::abs(value) < hair ? 0.0 : 1.0; });
        parser->DefineFun("compare", all_compare);
        lane.values.assign(names, 1);
        for (std::size_t i = 0; i < names; ++i) parser->DefineVar(fmt::format("v{}", i), &lane.values[i]);
        // As it was typed first, for its mistakes.
        std::string typed;
        for (const std::string& piece : pieces) typed += spaced(piece);
        parser->SetExpr(typed);
        parser->Eval();
        if (parser->GetNumResults() != 1) throw mu::ParserError(mu::ecUNEXPECTED_ARG_SEP);
        parser->SetExpr(as_meant(pieces));
        parser->Eval();
        lane.parser = std::move(parser);
    }

    std::vector<std::string> pieces;
    bool may_fault = false;
    std::array<Lane, 8> lanes;
};

std::size_t word_length(std::string_view text) {
    const auto ends = [](std::string_view rest) {
        const auto starts = [&](std::string_view mark) { return rest.starts_with(mark); };
        return !is_name_letter(rest[0]) || std::ranges::any_of(signs_typed, starts, &Spelling::first) ||
               std::ranges::any_of(inch_marks, starts);
    };
    std::size_t length = 0;
    while (length < text.size() && !ends(text.substr(length))) ++length;
    return length;
}

bool is_formula_name(std::string_view word) {
    return !word.empty() && !is_figure(word[0]) && word.find('.') == std::string_view::npos &&
           word_length(word) == word.size() && !is_function(word) && word != "and" && word != "or";
}

Expression::Expression(std::string_view text) {
    if (text.size() > most::formula_bytes)
        throw InputError(fmt::format("A formula is {} characters at most. Shorten it.", most::formula_bytes));
    while (!text.empty()) {
        const auto* sign =
            std::ranges::find_if(signs_typed, [&](Spelling each) { return text.starts_with(each.first); });
        const auto* inch =
            std::ranges::find_if(inch_marks, [&](std::string_view mark) { return text.starts_with(mark); });
        std::size_t length = std::max<std::size_t>(1, word_length(text));
        if (sign != signs_typed.end()) {
            length = sign->first.size();
            add(std::string(sign->second), false);
        } else if (inch != inch_marks.end() && !tokens_.empty() && is_figure(tokens_.back().text[0])) {
            length = inch->size();
        } else if (word_length(text) > 0) {
            add_word(std::string(text.substr(0, length)));
        } else if (static_cast<unsigned char>(text[0]) > ' ') {
            throw InputError(fmt::format("A formula cannot hold the sign that begins \"{}\". Use + - * / ( ) < > = ? :",
                                         excerpt(text)));
        }
        text.remove_prefix(length);
    }
    // "4+".
    if (tokens_.size() == 2 && is_figure(tokens_[0].text[0]) && tokens_[1].text == "+") tokens_.pop_back();
    bracket_conditions();
    if (tokens_.empty()) throw InputError("It is empty. Give a number or a formula.");
    if (names_.size() > most_names)
        throw InputError(fmt::format("A formula names {} things at most. Shorten it.", most_names));
    prepare();
    try {
        const double trial = parsers_->run(std::vector<double>(names_.size(), 1));
        if (names_.empty()) constant_ = trial;
    } catch (const mu::ParserError& error) {
        throw InputError(cure_for(error));
    }
    if (constant_) parsers_.reset();
}

void Expression::add_word(const std::string& word) {
    if (word == "and" || word == "or") return add(word == "and" ? "&&" : "||", false);
    if (word == "if" && !tokens_.empty() && ends_a_value(tokens_.back().text)) return add(word, false);
    if (!is_figure(word[0]) && word != "½") return add(word, !is_function(word));
    const std::optional<double> number = printed_number(word);
    if (!number)
        throw InputError(
            fmt::format("\"{}\" is not a number. Write a product with *, and give dice as a "
                        "number of dice and a number of sides.",
                        excerpt(word)));
    add(std::ranges::all_of(word, is_figure) ? word : fmt::format("{}", *number), false);
}

/// The condition of "2 if flank" runs to the next + or -.
void Expression::bracket_conditions() {
    for (auto word = tokens_.begin(); word != tokens_.end(); ++word) {
        if (word->name || word->text != "if") continue;
        auto end = word + 1;
        bool compares = false;
        for (int depth = 0; end != tokens_.end(); ++end) {
            depth += end->text == "(" ? 1 : end->text == ")" ? -1 : 0;
            const bool adds = (end->text == "+" || end->text == "-") && ends_a_value(end[-1].text);
            if (adds && depth == 0 && compares)
                throw InputError("It is not clear where the test after \"if\" ends. Put it in brackets.");
            if (depth < 0 || (depth == 0 && (adds || end->text == ","))) break;
            compares = compares || (depth == 0 && std::ranges::count(comparisons, end->text) > 0);
        }
        const auto place = word - tokens_.begin();
        tokens_.insert(end, {")"});
        word = tokens_.insert(tokens_.begin() + place + 1, {"("});
    }
}

void Expression::add(std::string text, bool is_name) {
    std::optional<std::size_t> name;
    if (is_name) {
        name = static_cast<std::size_t>(std::ranges::find(names_, text) - names_.begin());
        if (name == names_.size()) names_.push_back(text);
    }
    tokens_.push_back({std::move(text), name});
}

void Expression::prepare() {
    parsers_ = std::make_shared<Parsers>();
    for (const Token& token : tokens_) {
        parsers_->pieces.push_back(token.name ? fmt::format("v{}", *token.name) : token.text);
        parsers_->may_fault = parsers_->may_fault || token.text == "/" || token.text == "^";
    }
}

std::optional<double> Expression::value(std::span<const double> values) const try {
    const double result = constant_ ? *constant_ : is_one_name() ? values[0] : parsers_->run(values);
    return std::isfinite(result) ? std::optional(result) : std::nullopt;
} catch (const mu::ParserError&) {
    return std::nullopt;
}

std::string Expression::in_words(std::span<const std::string> words) const {
    std::string text;
    std::vector<std::size_t> starts{0};  // Of the innermost part that could be a test, for each open bracket.
    bool joined_on = true;
    bool after_value = false;
    for (const Token& token : tokens_) {
        const auto* sign = std::ranges::find(signs_shown, token.text, &Spelling::first);
        if (token.text == "?") text.insert(starts.back(), "if ");
        if (!joined_on && token.text != ")" && token.text != ",") text += ' ';
        text += token.name ? words[*token.name] : sign != signs_shown.end() ? std::string(sign->second) : token.text;
        if (token.text == "(") starts.push_back(text.size());
        if (token.text == ")") starts.pop_back();
        if (token.text == "?" || token.text == ":" || token.text == ",") starts.back() = text.size() + 1;
        joined_on = token.text == "(" || is_function(token.text) || (token.text == "-" && !after_value);
        after_value = ends_a_value(token.text);
    }
    return text;
}

bool Expression::mixes_comparisons() const {
    std::vector<char> ways{0};  // Of the run of comparisons in hand, for each open bracket.
    for (const Token& token : tokens_) {
        if (token.text == "(") ways.push_back(0);
        if (token.text == ")") ways.pop_back();
        if (std::string_view("&|,?:").find(token.text[0]) != std::string_view::npos) ways.back() = 0;
        if (std::ranges::count(comparisons, token.text) == 0) continue;
        const char before = std::exchange(ways.back(), token.text[0]);
        if (before == '!' || (before != 0 && before != token.text[0])) return true;
    }
    return false;
}

std::vector<Expression::Term> Expression::terms() const {
    constexpr auto looser = std::to_array<std::string_view>({"?", "&&", "||", "<", ">", "<=", ">=", "==", "!="});
    std::vector<Term> terms{{1, Expression()}};
    int depth = 0;
    bool after_value = false;
    for (const Token& token : tokens_) {
        if (depth == 0 && std::ranges::count(looser, token.text) > 0) return {{1, *this}};
        const bool opens = terms.back().expression.tokens_.empty();
        if (depth == 0 && (token.text == "+" || token.text == "-") && (after_value || opens)) {
            if (!opens) terms.push_back({1, Expression()});
            terms.back().sign *= token.text == "-" ? -1 : 1;
        } else {
            terms.back().expression.add(token.text, token.name.has_value());
        }
        depth += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
        after_value = ends_a_value(token.text);
    }
    for (Term& term : terms) term.expression.prepare();
    return terms;
}

}  // namespace adjutant::book

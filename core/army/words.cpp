#include "core/army/words.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <tuple>

#include "core/text/wording.h"

namespace adjutant::army {
namespace {

struct ArmWords {
    Symbol symbol;
    std::string_view words;
};

// In this order, so that horse artillery is artillery and light dragoons are cavalry.
constexpr std::array<ArmWords, 5> arm_words{{
    {Symbol::gun,
     "artillery art arty arti artillerie gun guns battery batteries batterie bty btry cannon howitzer howitzers "
     "ra rha rfa"},
    {Symbol::tank, "armor armour armored armoured armd tank tanks panzer"},
    {Symbol::horse,
     "cavalry cav cavalerie kavallerie horse hussar hussars dragoon dragoons lancer lancers cuirassier "
     "cuirassiers uhlans cossacks chevauxlegers carabiniers yeomanry knights mounted"},
    {Symbol::light_foot,
     "light lt rifle rifles skirmishers sharpshooters jäger jager jaeger léger légère voltigeurs "
     "caçadores archer archers bow bows bowmen longbow longbows crossbow crossbows crossbowmen"},
    {Symbol::foot,
     "infantry inf infanterie foot line ligne grenadier grenadiers fusilier fusiliers guard guards militia "
     "highlanders musketeers"},
}};

/// Whether what follows the first mark is all groups of three digits, with the same mark between.
bool in_thousands(std::string_view digits) {
    const std::size_t first = digits.find_first_of(".,");
    if (first == 0 || first > 3 || (digits.size() - first) % 4 != 0) return false;
    for (std::size_t i = first; i < digits.size(); ++i) {
        if ((i - first) % 4 == 0 ? digits[i] != digits[first] : digits[i] < '0' || digits[i] > '9') return false;
    }
    return true;
}

}  // namespace

std::vector<std::string> words_of(std::string_view text) {
    constexpr std::size_t longest_read = 200;
    std::vector<std::string> words(1);
    char before = ' ';
    for (const char letter : text.substr(0, longest_read)) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        const bool in_word = capital || (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                             letter == '#' || static_cast<unsigned char>(letter) >= 0x80;
        if ((!in_word || (capital && before >= 'a' && before <= 'z')) && !words.back().empty()) words.emplace_back();
        if (in_word) words.back() += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
        before = letter;
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

std::string folded(std::string_view name) {
    // U+00C0 to U+00DF without their accents. The small letters follow in the same order.
    constexpr std::string_view plain = "aaaaaaaceeeeiiiidnooooo*ouuuuyts";
    std::string key;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const std::string_view rest = name.substr(i);
        if (rest.size() > 1 && rest[0] == '\xC3') {
            key += plain[static_cast<unsigned char>(name[++i]) % plain.size()];
        } else if (rest[0] == '\xCC') {
            ++i;  // An accent written apart from its letter.
        } else if (rest.starts_with("’") || rest.starts_with("‘") || rest.starts_with("–")) {
            key += rest.starts_with("–") ? '-' : '\'';
            i += 2;
        } else {
            key += rest[0];
        }
    }
    if (key.size() > 1 && key.ends_with('.')) key.pop_back();
    return lowered(key);
}

bool among(std::string_view word, std::string_view vocabulary) {
    for (std::size_t at = 0; !word.empty() && (at = vocabulary.find(word, at)) != std::string_view::npos; ++at) {
        const std::size_t end = at + word.size();
        if ((at == 0 || vocabulary[at - 1] == ' ') && (end == vocabulary.size() || vocabulary[end] == ' ')) return true;
    }
    return false;
}

std::optional<int> count_in(std::string_view text) {
    constexpr double largest = 1e8;
    std::string digits = lowered(text.substr(0, 40));
    for (const std::string_view noise : {"approx.", "approx", "about", "ca.", "c.", "~", "men", "’", "'", " "}) {
        for (std::size_t at = 0; (at = digits.find(noise)) != std::string::npos;) digits.erase(at, noise.size());
    }
    const std::size_t last_mark = digits.find_last_of(".,");
    if (last_mark != std::string::npos) {
        const char mark = digits[last_mark];
        // Men come whole, so three digits after the only kind of mark are thousands.
        const bool whole = in_thousands(digits);
        if (!whole && digits.find_first_of(".,") != last_mark && !in_thousands(digits.substr(0, last_mark)))
            return std::nullopt;
        std::erase(digits, whole ? mark : mark == '.' ? ',' : '.');
        std::ranges::replace(digits, ',', '.');
    }
    std::istringstream in(digits);
    in.imbue(std::locale::classic());
    double value = 0;
    if (!(in >> value) || !in.eof() || value < 0 || value > largest) return std::nullopt;
    return static_cast<int>(std::lround(value));
}

const TypeSpec* type_meant(std::string_view text, const Declaration& rules) {
    const std::vector<std::string> words = words_of(text);
    const auto arm = std::ranges::find_if(arm_words, [&](const ArmWords& each) {
        return std::ranges::any_of(words, [&](const std::string& word) { return among(word, each.words); });
    });
    const auto is_said = [&](const std::string& part) {
        return std::ranges::any_of(words, [&](const std::string& word) { return word.starts_with(part); });
    };
    // The best type has the very words of the text, or else is of its arm, or else has the most of its own words said.
    const auto merit = [&](const TypeSpec& type) {
        const std::vector<std::string> parts = words_of(type.key);
        const auto said = std::ranges::all_of(parts, is_said) ? parts.size() : 0;
        const bool same_arm = arm != arm_words.end() && type.symbol == arm->symbol;
        const bool near_arm =
            arm != arm_words.end() && arm->symbol == Symbol::light_foot && type.symbol == Symbol::foot;
        return std::tuple(parts == words, same_arm, said, near_arm);
    };
    const auto best = std::ranges::max_element(rules.types, {}, merit);
    return best == rules.types.end() || merit(*best) == std::tuple(false, false, 0U, false) ? nullptr : &*best;
}

}  // namespace adjutant::army

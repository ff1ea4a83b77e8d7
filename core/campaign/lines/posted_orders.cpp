#include "core/campaign/lines/posted_orders.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/campaign/lines/letter.h"
#include "core/campaign/lines/vocabulary.h"
#include "core/campaign/reports/wording.h"
#include "core/campaign/rules/turn.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

/// Longer writing is still read, but is not searched for what it may mean.
constexpr std::size_t longest_studied = 300;

March whole_march(const std::string& text, const Theatre& theatre, const March& standing) {
    Words words(text);
    const bool wordless = words.done();
    March orders = read_march(words, theatre, standing);
    if (wordless || !words.done())
        words.refuse("an order such as \"to D4 via C3, attack\", \"stay, hold\" or \"leave\"");
    return orders;
}

bool is_order(const std::string& text, const Theatre& theatre) try {
    whole_march(text, theatre, {});
    return true;
} catch (const InputError&) {
    return false;
}

/// The order with the nearest place for a few of its words, or else as much of it as makes sense.
std::vector<std::string> mended_orders(const std::string& text, const Theatre& theatre) {
    if (text.size() > longest_studied) return {};
    std::vector<std::string> names(1);
    for (const std::vector<Site>* sites : {&theatre.country.towns, &theatre.country.depots})
        std::ranges::transform(*sites, std::back_inserter(names), &Site::name);
    std::vector<std::string> words;
    std::ranges::transform(mail_words(text), std::back_inserter(words), &MailWord::text);
    const auto part = [&](std::size_t from, std::size_t to) {
        return joined(std::span(words).subspan(from, to - from), " ");
    };
    for (std::size_t count = 1; count <= 3; ++count) {
        for (std::size_t from = 0; from + count <= words.size(); ++from) {
            const std::string typed = part(from, from + count);
            // A place is offered only if it is nearer than this, which is half wrong.
            names[0] = typed + std::string((typed.size() + 1) / 2, '#');
            const std::string name = nearest_word(typed, names);
            const std::string mended =
                on_one_line(fmt::format("{} {} {}", part(0, from), name, part(from + count, words.size())));
            if (name != names[0] && says_where(mended, theatre)) return {mended};
        }
    }
    for (std::size_t count = words.size(); count > 0; --count) {
        if (says_where(part(0, count), theatre)) return {part(0, count)};
        // What is cut off must not be an order: "to I4 but don't attack" is not "to I4".
        if (is_order(words[count - 1], theatre)) break;
    }
    return {};
}

std::string all_in_quotes(const std::vector<std::string>& texts) {
    return '"' + joined(texts, "\" and \"") + '"';
}

}  // namespace

bool says_where(const std::string& text, const Theatre& theatre) try {
    constexpr Square nowhere{-1, -1};
    return text.size() <= longest_studied && whole_march(text, theatre, {.to = nowhere}).to != nowhere;
} catch (const InputError&) {
    return false;
}

PostedOrder read_order(const std::string& text, const Theatre& theatre, const State& state, ForceId id) {
    const Force& force = state.forces[id];
    PostedOrder order{id, fmt::format("[{}] {}", force.number, force.name)};
    try {
        if (!text.empty()) order.march = vetted(theatre, force, whole_march(text, theatre, force.orders));
        ForceView ordered{.at = force.at, .orders = order.march.value_or(force.orders)};
        ordered.route = route_of(theatre.country, force.at, ordered.orders);
        order.understood = doing_text(theatre, ordered) + '.';
    } catch (const InputError& error) {
        order.fault = error.what();
        if (!says_where(text, theatre)) order.offers = mended_orders(text, theatre);
    }
    return order;
}

PostedOrder settle_order(std::vector<Writing> writings, const Theatre& theatre, const State& state, ForceId id) {
    const auto read = [&](const std::string& text) { return read_order(text, theatre, state, id); };
    if (writings.empty()) return read("");
    std::ranges::stable_sort(writings, {}, [](const Writing& each) { return std::pair(each.depth, each.superseded); });
    const Writing& newest = writings.front();
    PostedOrder order = read(newest.text);
    std::set<std::string> seen;
    for (const Writing& each : writings) {
        if (!seen.insert(each.text).second) continue;
        (each.depth == newest.depth ? order.written : order.outranked).push_back(each.text);
    }
    const auto doubt = [&](std::string why, std::vector<std::string> offers) {
        std::erase_if(offers, [&](const std::string& text) { return !read(text).march; });
        return PostedOrder{id, order.name, order.written, order.outranked, {}, {}, std::move(why), std::move(offers)};
    };
    const auto differs = [&](const std::string& text) { return !order.march || read(text).march != order.march; };
    if (std::ranges::any_of(std::span(order.written).subspan(1), differs))
        return doubt("They differ, and none is newer than the rest. Keep one.", order.written);
    if (!order.march) return order;
    if (newest.superseded)
        return doubt("That is on an older copy of the form, and the newer is blank. Say if it stands.",
                     {newest.text, "as before"});
    const auto older =
        std::ranges::find_if(order.outranked, [&](const auto& text) { return says_where(text, theatre); });
    if (older == order.outranked.end() || says_where(newest.text, theatre)) return order;
    return doubt(fmt::format("That does not say if the quoted \"{}\" still stands. Write the whole order.", *older),
                 {*older + ", " + newest.text, newest.text});
}

instructions::Give PostedOrders::orders() const {
    instructions::Give given{.side = side, .seals = true};
    std::vector<std::string> faults = strays;
    for (const PostedOrder& order : forces) {
        if (order.march) given.marches[order.force] = *order.march;
        if (order.fault.empty()) continue;
        faults.push_back(
            fmt::format("The orders for {} are {}. {}", order.name, all_in_quotes(order.written), order.fault));
        if (order.offers.size() == 1) faults.back() += " Is " + all_in_quotes(order.offers) + " meant?";
    }
    if (faults.empty() && !given.marches.empty()) return given;
    if (faults.empty()) {
        faults.emplace_back(
            "No orders are filled in. They go inside the form, after \"Orders:\". If every force is to carry on, write "
            "\"as before\" for one.");
    }
    if (!asides.empty()) faults.push_back("Outside the form, and not obeyed: " + all_in_quotes(asides));
    throw InputError(joined(faults, "\n"));
}

std::vector<std::string> PostedOrders::understood() const {
    std::vector<std::string> lines;
    for (const PostedOrder& order : forces) {
        lines.push_back(fmt::format("{}{}: {}", order.name, order.march ? "" : ", as before", order.understood));
        if (!order.outranked.empty()) lines.back() += " It replaces the quoted " + all_in_quotes(order.outranked) + '.';
    }
    for (const std::string& aside : asides) lines.push_back("Outside the form, and not obeyed: \"" + aside + '"');
    return lines;
}

}  // namespace adjutant::campaign

#include "core/campaign/lines/order_form.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/campaign/campaign.h"
#include "core/campaign/lines/letter.h"
#include "core/campaign/lines/vocabulary.h"
#include "core/campaign/reports/papers.h"
#include "core/campaign/reports/wording.h"
#include "core/campaign/rules/turn.h"
#include "core/play/lines/tokenizer.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

using Passage = std::span<const MailWord>;

/// Without the signs that give a form its shape, or that mail adds to it.
std::string harmless(std::string text) {
    std::ranges::replace_if(
        text, [](char letter) { return std::string_view("[]:>|=\"").find(letter) != std::string_view::npos; }, ' ');
    return on_one_line(text);
}

// A form is read by knowing these three again, so a change to their words would spoil the forms that are out.
std::vector<std::string> form_advice(const Theatre& theatre, Side side) {
    const Square middle{theatre.country.width / 2, theatre.country.height / 2};
    std::vector<std::string> lines{
        "Fill in each force's last line, and send all of this back. A force",
        "whose line you leave blank carries on. You may write",
        fmt::format("  to {0}   or   to {0} via {1}   or   stay{2}", name_of(middle),
                    name_of({middle.x - 1, middle.y - 1}), side == invader ? "   or   leave" : "")};
    if (theatre.rules.has_stances())
        lines.emplace_back("  and then   attack   or   hold   or   withdraw if outnumbered");
    lines.emplace_back("  and   alone   to keep out of battles nearby, or   supporting");
    return lines;
}

/// Each is longer than the last, and the form has the longest.
std::array<std::string, 3> force_headings(const Theatre& theatre, const ForceView& force) {
    const std::string name = fmt::format("[{}] {}", force.number, harmless(force.name));
    const std::string placed = name + ", at " + harmless(theatre.country.place(force.at));
    return {name, placed, placed + ", with " + counted(force.stands, "stand") + '.'};
}

std::string now_line(const Theatre& theatre, const ForceView& force) {
    std::string now = doing_text(theatre, force);
    std::ranges::replace(now, ':', ',');
    return "Now - " + harmless(now) + '.';
}

std::string spelt(Passage words, std::string MailWord::* part = &MailWord::text) {
    std::string text;
    for (const MailWord& word : words) text += (text.empty() ? "" : " ") + word.*part;
    return text;
}

std::string_view key_at(Passage words, std::size_t at) {
    return at < words.size() ? std::string_view(words[at].key) : "";
}

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
    return among(keys, key);
}

Passage first_line(Passage words) {
    return {words.begin(),
            std::ranges::find_if(words, [&](const MailWord& word) { return word.line != words[0].line; })};
}

/// One copy of a form, in a letter that may quote several. Its parts are counted in words.
struct Form {
    int depth = 0;
    std::size_t begin = 0;
    std::size_t body = 0;
    std::size_t end = 0;
    bool ended = false;
    std::string side;
    std::optional<int> turn;
    std::optional<int> stamp;  ///< A form of version 1 has none.
};

std::vector<Form> forms_in(Passage words) {
    std::vector<Form> forms;
    const auto is_label = [&](std::size_t at, std::string_view key) {
        return key_at(words, at) == key && among(words[at].text, ':');
    };
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i].key == "begin" && is_label(i + 1, "orders")) {
            Form& form = forms.emplace_back(Form{words[i].depth, i});
            while (i < words.size() && !is_label(i, "turn")) ++i;
            form.side = spelt(words.first(i).subspan(form.begin + 2), &MailWord::key);
            form.turn = whole_number_in(key_at(words, ++i));
            if (is_label(i + 1, "campaign")) form.stamp = whole_number_in(key_at(words, i += 2));
            form.body = form.end = std::min(i + 1, words.size());
        } else if (!forms.empty() && !forms.back().ended) {
            forms.back().ended =
                words[i].key == "end" && key_at(words, i + 1) == "of" && key_at(words, i + 2) == "orders";
            forms.back().end = forms.back().ended ? i : i + 1;
        }
    }
    return forms;
}

/// The side whose form it is, if it is one that may be sent now.
Side vetted_side(const Form& form, const Theatre& theatre, const View& view, std::optional<Side> from) {
    if (!form.turn || !form.ended)
        throw InputError("That form is cut short. It must run from \"BEGIN ORDERS\" to \"END OF ORDERS\".");
    if (form.stamp && form.stamp != view.stamp)
        throw InputError(fmt::format("That is another campaign's form: it is marked {}, and this one's are marked {}.",
                                     *form.stamp, view.stamp));
    const auto side = std::ranges::find(both_sides, form.side, [&](Side each) {
        return spelt(mail_words(harmless(theatre.name(each))), &MailWord::key);
    });
    if (side == both_sides.end())
        throw InputError("That form is not for either side of this campaign. Check that it is the right one.");
    if (from && *side != from) {
        throw InputError(fmt::format("That is the {} side's form, and not the {} side's.", theatre.name(*side),
                                     theatre.name(*from)));
    }
    if (form.turn == view.turn && view.stage == Stage::orders) return *side;
    throw InputError(fmt::format("That form is for turn {}, and {}.", *form.turn,
                                 view.stage == Stage::finished ? "the campaign is over"
                                 : view.stage == Stage::battles
                                     ? fmt::format("turn {} has been marched", view.turn)
                                     : fmt::format("this is turn {}. Ask for this turn's", view.turn)));
}

/// Parts the player's writing from all that the campaign can have printed for his side in this turn.
class WritingFinder {
public:
    WritingFinder(const Campaign& campaign, Side side) : theatre_(campaign.theatre()) {
        const auto print = [this](int force, const std::string& text) { printed_[force].push_back(mail_words(text)); };
        for (const std::string& line : form_advice(theatre_, side)) print(0, line);
        std::string dispatch = dispatch_text(theatre_, view_of(campaign, Viewer::of(side)));
        dispatch.erase(dispatch.rfind("BEGIN ORDERS"));
        // Orders and rulings may have changed a force since its form went out.
        std::map<int, Force> last;
        for (const State& state : campaign.states()) {
            for (const Force& force : state.forces) {
                if (state.turn != campaign.state().turn || force.side != side || !force.on_map()) continue;
                if (std::exchange(last[force.number], force) == force) continue;
                const ForceView then{.number = force.number,
                                     .name = force.name,
                                     .at = force.at,
                                     .stands = force.strength(),
                                     .orders = force.orders,
                                     .route = route_of(theatre_.country, force.at, force.orders)};
                for (const std::string& heading : force_headings(theatre_, then)) print(force.number, heading);
                print(force.number, now_line(theatre_, then));
                dispatch += '\n' + force_line(theatre_, then);
            }
        }
        dispatch_ = ' ' + spelt(mail_words(dispatch), &MailWord::key) + ' ';
    }

    /// `top` is the least quoted of the `forms`.
    void read_letter(Passage words, const std::vector<Form>& forms, const Form& top) {
        const auto body_of = [&](const Form& form) { return words.first(form.end).subspan(form.body); };
        const auto is_copy = [&](const Form& form) {
            return form.ended && std::tie(form.side, form.turn, form.stamp) == std::tie(top.side, top.turn, top.stamp);
        };
        std::vector<Form> copies;
        std::ranges::copy_if(forms, std::back_inserter(copies), is_copy);
        std::ranges::stable_sort(copies, {}, &Form::depth);
        bool filled_again = false;
        for (int depth = top.depth; const Form& form : copies) {
            if (std::exchange(depth, form.depth) < form.depth) filled_again = !writings.empty();
            read(body_of(form), true, filled_again, form.depth);
        }
        std::size_t done = 0;
        for (const Form& form : forms) {
            read(words.first(form.begin).subspan(std::min(done, form.begin)), false, false, top.depth);
            done = form.end + (form.ended ? 3 : 0);
            if (is_copy(form)) continue;
            // Another turn's form is history, but for what has been written into it since.
            const auto is_newer = [&](const MailWord& word) {
                return word.depth < form.depth && word.depth <= top.depth;
            };
            std::vector<MailWord> newer;
            std::ranges::copy_if(body_of(form), std::back_inserter(newer), is_newer);
            if (!newer.empty()) asides.push_back(spelt(newer));
            if (form.depth == top.depth && form.turn == top.turn)
                asides.push_back(spelt(words.first(form.end).subspan(form.begin)));
        }
        read(words.subspan(done), false, false, top.depth);
    }

    std::map<int, std::vector<Writing>> writings;  ///< By force's number, or 0 before the first.
    std::vector<std::string> asides;

private:
    /// Outside a form, only what follows a force's mark is an order. And there, what is quoted beyond `deepest` is
    /// history.
    void read(Passage words, bool in_form, bool superseded, int deepest) {
        int force = 0;
        bool writing = false;
        // Once mail has changed the quoting within a printed line, neither that nor a gap tells what is newer.
        bool ragged = false;
        for (std::size_t i = 0; i < words.size();) {
            const Passage rest = words.subspan(i);
            const MailWord& word = rest[0];
            const MailWord& before = words[i == 0 ? 0 : i - 1];
            const Passage line = i == 0 || before.line != word.line ? first_line(rest) : Passage();
            const bool apart = !ragged && (word.line > before.line + 1 || word.depth != before.depth);
            const std::optional<int> mark = force_mark(word.key);
            const bool heeded = in_form || word.depth <= deepest;
            const std::size_t printed = !heeded ? 0 : mark ? heading_at(rest, line, in_form) : printed_at(rest, force);
            if (mark && printed > 0) force = *mark;
            if (!in_form && printed == 0 && (!heeded || (apart && !says_where(spelt(line), theatre_)))) force = 0;
            if (!in_form && force == 0) {
                if (heeded && looks_like_order(line) && !is_dispatch(words, i, line.size()))
                    asides.push_back(spelt(line));
                i += std::max<std::size_t>(line.size(), 1);
            } else if (printed > 0) {
                const auto [least, most] = std::ranges::minmax(rest.first(printed), {}, &MailWord::depth);
                ragged = ragged || (in_form && least.depth != most.depth);
                i += printed;
            } else {
                std::vector<Writing>& own = writings[force];
                if (!writing || apart || begins_another(own.back().text, before, word, line))
                    own.push_back({"", ragged ? deepest : word.depth, superseded});
                own.back().text += (own.back().text.empty() ? "" : " ") + word.text;
                ++i;
            }
            writing = printed == 0 && (in_form || force != 0);
        }
    }

    /// How many of these words are a label, or a line that was printed under that force.
    std::size_t printed_at(Passage words, int force) {
        std::size_t longest = is_one_of(key_at(words, 0), {"orders", "order"}) ? 1 : 0;
        for (const std::vector<MailWord>& line : printed_[force]) {
            if (std::ranges::mismatch(line, words, {}, &MailWord::key, &MailWord::key).in1 == line.end())
                longest = std::max(longest, line.size());
        }
        return longest;
    }

    /// The same at a force's mark, or 0 if that is only a mention of the force.
    std::size_t heading_at(Passage words, Passage line, bool in_form) {
        const std::size_t known = printed_at(words, *force_mark(words[0].key));
        // The roster has these marks too.
        if (!in_form && is_dispatch(words, 0, known + 4)) return 0;
        for (std::size_t i = 1; i < words.size() && !force_mark(words[i].key) && !words[i].text.ends_with(':'); ++i) {
            if (words[i].key != "with" || !is_one_of(key_at(words, i + 2), {"stand", "stands"})) continue;
            if (known > i || (!in_form && words[i].line != words[0].line)) break;
            throw InputError(fmt::format("That seems to be another campaign's form: this one did not send \"{}\"",
                                         excerpt(spelt(words.first(i + 3)))));
        }
        if (line.empty()) return known;
        const bool heads =
            in_form || printed_at(words.subspan(1), 0) > 0 || says_where(spelt(line.subspan(1)), theatre_);
        return std::max<std::size_t>(known, heads ? 1 : 0);
    }

    /// Mail wraps where it likes, so a line's end parts two orders only if each is whole. `line` is empty in mid-line.
    bool begins_another(const std::string& order, const MailWord& last, const MailWord& word, Passage line) const {
        if (is_one_of(last.key, {"and", "then", "to", "via", "at", "march", "move", "go", "advance"})) return false;
        const bool listed = last.text.ends_with(',') || last.text.ends_with('-');
        const bool opens =
            is_one_of(word.key, {"to", "stay", "stays", "halt", "remain", "leave", "march", "move", "go"});
        const bool fresh = opens
                               ? !line.empty() || !listed
                               : !line.empty() && !listed && !is_one_of(word.key, {"and", "then", "hold", "defend"}) &&
                                     says_where(spelt(line), theatre_);
        return fresh && says_where(order, theatre_);
    }

    bool looks_like_order(Passage line) const {
        for (std::size_t i = 0; i < line.size(); ++i) {
            const std::string& key = line[i].key;
            if (force_mark(key) || (whole_number_in(key) && key_at(line, i + 1) == "to") ||
                is_one_of(key, {"stay", "stays", "halt", "remain", "leave", "march", "move", "go", "advance", "via",
                                "attack", "hold", "holds", "defend", "withdraw", "alone", "support", "supporting"}))
                return true;
            const std::string name = spelt(line.subspan(i, std::min<std::size_t>(line.size() - i, 4)));
            if (name.size() < longest_line && Words(name).take_place(theatre_.country)) return true;
        }
        return false;
    }

    /// Whether those words are quoted from the dispatch. A few may be in it by chance, so their neighbours must be too.
    bool is_dispatch(Passage words, std::size_t at, std::size_t count) const {
        const std::size_t more = count < 6 ? 6 - count : 0;
        for (std::size_t back = 0; back <= std::min(more, at); ++back) {
            if (at - back + count + more > words.size()) continue;
            const std::string run = ' ' + spelt(words.subspan(at - back, count + more), &MailWord::key) + ' ';
            if (dispatch_.find(run) != std::string::npos) return true;
        }
        return false;
    }

    const Theatre& theatre_;
    std::map<int, std::vector<std::vector<MailWord>>> printed_;
    std::string dispatch_;
};

}  // namespace

std::string order_form(const Theatre& theatre, const View& view) {
    const std::optional<Side> side = view.viewer.side();
    if (!side || view.stage != Stage::orders) return {};
    std::string text = fmt::format("BEGIN ORDERS: {}, TURN: {}\nCAMPAIGN: {}\n{}\n", harmless(theatre.name(*side)),
                                   view.turn, view.stamp, joined(form_advice(theatre, *side), "\n"));
    for (const ForceView& force : view.sides[*side].forces) {
        if (!force.on_map()) continue;
        text += fmt::format("\n{}\n    {}\n    Orders: \n", force_headings(theatre, force).back(),
                            now_line(theatre, force));
    }
    return text + "\nEND OF ORDERS";
}

PostedOrders read_order_form(std::string_view letter, const Campaign& campaign, std::optional<Side> from) {
    require_plain_letter(letter);
    const std::vector<MailWord> all = mail_words(letter);
    const Passage words(all);
    const std::vector<Form> forms = forms_in(words);
    if (forms.empty())
        throw InputError("There is no order form in that. It runs from \"BEGIN ORDERS\" to \"END OF ORDERS\".");
    const State& state = campaign.state();
    const Form top =
        std::ranges::min(forms, {}, [&](const Form& form) { return std::pair(form.depth, form.turn != state.turn); });
    PostedOrders posted{vetted_side(top, campaign.theatre(), view_of(campaign, Viewer::everyone()), from), state.turn};

    WritingFinder finder(campaign, posted.side);
    finder.read_letter(words, forms, top);
    for (const ForceId id : ids_of(state.forces)) {
        const Force& force = state.forces[id];
        if (force.side != posted.side || !force.on_map()) continue;
        posted.forces.push_back(settle_order(finder.writings[force.number], campaign.theatre(), state, id));
        finder.writings.erase(force.number);
    }
    for (const auto& [number, writings] : finder.writings) {
        for (const Writing& stray : writings) {
            posted.strays.push_back(
                number == 0
                    ? fmt::format("\"{}\" is in the form, but under no force.", stray.text)
                    : fmt::format("\"{}\" is for a force [{}], and there is none on the map.", stray.text, number));
        }
    }
    posted.asides = std::move(finder.asides);
    return posted;
}

}  // namespace adjutant::campaign

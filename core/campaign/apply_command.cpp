// Carries out one of a campaign's lines, on a copy of its state.
#include <fmt/format.h>

#include <algorithm>

#include "core/campaign/campaign.h"
#include "core/campaign/opponent/strategy.h"
#include "core/campaign/rules/battlefield.h"
#include "core/campaign/rules/turn.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

void require_possible(const Meeting& meeting, const Result& result) {
    std::map<UnitNumber, int> stands;
    std::map<UnitNumber, int> officers;
    for (const Contingent& part : meeting.contingents) {
        for (const Troop& troop : part.troops) stands[troop.number] = troop.stands;
        for (const StaffPart& staff : part.staffs) officers[part.first_of(staff)] = staff.officers;
    }
    for (const auto& [number, lost] : result.lost) {
        if (lost >= 0 && lost <= stands[number]) continue;
        throw InputError(fmt::format("Unit {} brought {} stands, and cannot have lost {}. Correct its losses.",
                                     number.value, stands[number], lost));
    }
    for (const auto& [number, lost] : result.officers) {
        if (lost >= 0 && lost <= officers[number]) continue;
        throw InputError(fmt::format("No brigade that begins with unit {} can have lost {}. Correct its losses.",
                                     number.value, counted(lost, "officer")));
    }
}

}  // namespace

/// Carries out one instruction on a copy of the state.
class Campaign::Applier {
public:
    Applier(const Campaign& campaign, const std::string& line, Chance& chance)
        : done{.state = campaign.state(), .line = {on_one_line(line)}},
          campaign_(campaign),
          theatre_(campaign.theatre()),
          state_(done.state),
          rules_(theatre_, chance, state_, done.news) {}

    Applied done;

    void operator()(const instructions::Give& given) {
        require_orders_stage();
        done.line = {line_of(theatre_, state_, given), given.side};
        if (given.suggests) advise(given.side);
        for (const auto& [id, march] : given.marches)
            state_.forces[id].orders = vetted(theatre_, state_.forces[id], march);
        state_.sealed[given.side] = given.seals;
    }

    void operator()(const instructions::Delegate& given) { state_.computer[given.side] = given.computer; }
    void operator()(const instructions::UseDice& given) { state_.real_dice = given.real; }

    void operator()(const instructions::Next& given) {
        require_orders_stage();
        if (!given.anyway && !campaign_.ready())
            throw InputError("A side has not sealed its orders. Seal them, or let the computer command it.");
        for (const Side side : both_sides) {
            if (!state_.sealed[side]) advise(side);
        }
        rules_.march();
    }

    void operator()(const instructions::Settle& given) {
        const Meeting& meeting = state_.meetings[given.meeting];
        const Session* session = campaign_.battle_of(given.meeting);
        if (given.how == Settled::typed) {
            require_possible(meeting, given.typed);
            return rules_.settle(given.meeting, given.typed, Settled::typed);
        }
        if (session != nullptr && session->battle().verdict)
            return rules_.settle(given.meeting, result_of(meeting, session->position()), Settled::on_table);
        if (given.how == Settled::on_table)
            throw InputError("That battle has no verdict yet. Fight it out, or type in its result.");
        const Position from = session != nullptr ? session->position() : muster(campaign_.table_of(given.meeting));
        rules_.settle(given.meeting, fight_out(theatre_.rules, meeting, from, campaign_.battle_seed(meeting)),
                      given.how);
    }

    void operator()(const instructions::Move& given) { ruling(given.force).move(given.force, given.to); }
    void operator()(const instructions::Join& given) { ruling(given.force).join(given.force, given.into); }

    void operator()(const instructions::Strength& given) {
        TurnRules& rules = ruling(state_.force_with(given.regiment));
        given.officers ? rules.set_officers(given.regiment, given.count)
                       : rules.set_stands(given.regiment, given.count);
    }

    void operator()(const instructions::Split& given) {
        ruling(given.regiments.empty() ? std::nullopt : state_.force_with(given.regiments.front()))
            .split(given.regiments, given.name, given.commander);
    }

    void operator()(const instructions::Reinforce& given) {
        ruling({}).reinforce(given.fresh, given.types);
        done.line.secret_of = given.fresh.side;
    }

    void operator()(const instructions::Tell& given) {
        done.phase = ruling_phase;
        done.line.secret_of = given.side;
        rules_.tell(given.side, given.text);
    }

private:
    void require_unfinished() const {
        if (state_.stage == Stage::finished) throw InputError("The campaign is over. Undo to play on.");
    }

    void require_orders_stage() const {
        require_unfinished();
        if (state_.stage == Stage::battles) throw InputError("Forces have met. Settle their battles first.");
    }

    /// Makes the step a ruling, which is the secret of that force's side.
    TurnRules& ruling(std::optional<ForceId> about) {
        require_unfinished();
        done.phase = ruling_phase;
        if (about) done.line.secret_of = state_.forces[*about].side;
        return rules_;
    }

    void advise(Side side) {
        const View view = view_of(campaign_, Viewer::of(side));
        for (const auto& [id, orders] : computer_orders(theatre_, view, campaign_.saved().seed))
            state_.forces[id].orders = vetted(theatre_, state_.forces[id], orders);
    }

    const Campaign& campaign_;
    const Theatre& theatre_;
    State& state_;
    TurnRules rules_;
};

Campaign::Applied Campaign::carry_out(const Seat& seat, const std::string& line, Chance& chance) const {
    Applier applier(*this, line, chance);
    std::visit(applier, read_line(line, theatre_, state(), seat));
    return std::move(applier.done);
}

}  // namespace adjutant::campaign

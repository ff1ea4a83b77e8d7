#include "core/opponent/veteran/candidate_moves.h"

#include <algorithm>

#include "core/model/obstacles.h"
#include "core/model/placement.h"

namespace adjutant {
namespace {

class GroundSense {
public:
    GroundSense(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies,
                const Destination& destination)
        : battle_(battle),
          unit_(unit),
          manner_(manner),
          enemies_(enemies),
          destination_(destination),
          at_(unit.pose.at),
          feet_(battle, unit, manner, enemies.first()),
          lookout_(battle, unit, manner, enemies, destination) {
        ideas_.reserve(32);
        add(unit.pose);
    }

    Move best_move(std::optional<Pose> in_line) {
        if (in_line) add(*in_line).note(Sign::keeps_line, true);
        if (const auto way_off = destination_.exit ? feet_.leave(*destination_.exit) : std::nullopt) {
            if (add(*way_off->order.to)[Sign::leaves] != 0) return ideas_.back().move;
        }
        if (destination_.in_line) {
            add_steps_in_line();
        } else {
            add_turns();
            add_doors();
            add_steps();
            add_charges();
            note_obvious(false);
        }
        if (destination_.presses) drop_delays();
        return chosen();
    }

    Move attack_or_stay() {
        add_charges();
        for (Idea& idea : ideas_) idea.features.note(Sign::now_or_never, idea.move.target.has_value());
        if (ideas_.size() == 1) return ideas_[0].move;
        note_obvious(true);
        return chosen();
    }

private:
    Move chosen() const {
        const MoveNetwork& network = network_for(manner_.network);
        MoveChooser* chooser = manner_.chooser;
        return ideas_[chooser != nullptr ? chooser->choose(network, unit_, ideas_) : network.first_choice(ideas_)].move;
    }

    MoveFeatures& add(Pose to) { return ideas_.emplace_back(Idea{{to}, lookout_.of_move(to)}).features; }

    bool is_new(Pose to, std::optional<UnitId> target = {}) const {
        return std::ranges::none_of(ideas_, [&](const Idea& idea) {
            return idea.move.target == target && within(idea.move.to.at, to.at, inches(3) / 2) &&
                   (idea.move.to.facing == unit_.pose.facing) == (to.facing == unit_.pose.facing);
        });
    }

    void add_step(Pose wish, bool wheels) {
        if (!on_the_table(battle_, wish.at) || !is_new(wish)) return;
        const std::optional<Pose> pose = wheels ? feet_.wheel_to(wish) : feet_.step_toward(wish.at);
        if (pose && is_new(*pose)) add(*pose);
    }

    void add_place(Point place) {
        if (within(at_, place, inches(1))) return;
        const Unit* nearest = *std::ranges::min_element(
            enemies_, {}, [&](const Unit* enemy) { return remoteness(place, enemy->pose.at); });
        add_step({place, bearing(place, nearest->pose.at)}, manner_.straight);
    }

    void note_obvious(bool only_attack) {
        const Move move = obvious_move(battle_, unit_, manner_, enemies_, only_attack);
        const auto same = std::ranges::find(ideas_, move, &Idea::move);
        if (same != ideas_.end() || !move.target)
            (same != ideas_.end() ? same->features : add(move.to)).note(Sign::obvious, true);
    }

    /// Keeps the charges, and the moves that gain half as much ground as the best.
    void drop_delays() {
        constexpr int worth_having = 20;
        const auto gain = [](const Idea& idea) { return idea.move.target ? 0 : idea.features[Sign::nearer_post]; };
        const int most = gain(*std::ranges::max_element(ideas_, {}, gain));
        if (most < worth_having) return;
        std::erase_if(ideas_, [&](const Idea& idea) { return !idea.move.target && 2 * gain(idea) < most; });
    }

    void add_steps_in_line() {
        const Length to_go = distance(at_, destination_.post);
        for (int quarters = 1; quarters <= 4; ++quarters) {
            const Length run = std::min(to_go, manner_.allowance * quarters / 4);
            add_step({along(at_, destination_.post, run, std::max(to_go, Length{1})), unit_.pose.facing}, false);
        }
    }

    /// To face either of the nearest two.
    void add_turns() {
        if (manner_.turns_to_fire ||
            closer_than(battle_, unit_, *enemies_.first(), std::max(inches(1), manner_.keep_off) + inches(2)))
            return;
        int turns = 0;
        for (const Unit* enemy : enemies_) {
            const Pose pose{at_, bearing(at_, enemy->pose.at)};
            if (turns++ < 2 && std::abs(unit_.pose.facing.turn_to(pose.facing)) > 10 && !crowds(battle_, unit_, pose))
                add(pose);
        }
    }

    void add_steps() {
        // Degrees off the line, and quarters of a move.
        static constexpr auto for_post = std::to_array<std::pair<int, int>>(
            {{0, 2}, {0, 4}, {35, 3}, {-35, 3}, {70, 4}, {-70, 4}, {90, 2}, {-90, 2}, {30, 4}, {-30, 4}, {0, 1}});
        static constexpr auto for_enemy =
            std::to_array<std::pair<int, int>>({{0, 1}, {0, 2}, {0, 3}, {180, 1}, {180, 2}, {150, 4}, {-150, 4}});
        const auto place = [&](Facing heading, int quarters) {
            return advanced(at_, heading, manner_.allowance * quarters / 4 - leeway);
        };
        const Facing to_enemy = bearing(at_, enemies_.first()->pose.at);
        const Point goal =
            river_bars(battle_, at_, destination_.post) ? way_over(battle_, at_, destination_.post) : destination_.post;
        const Facing ahead = within(at_, goal, inches(2)) ? to_enemy : bearing(at_, goal);
        for (const auto& [turn, quarters] : for_post) add_place(place(ahead.turned(turn), quarters));
        for (const auto& [turn, quarters] : for_enemy) add_place(place(to_enemy.turned(turn), quarters));
        for (int quarters = 1; manner_.straight && quarters <= 4; ++quarters)
            add_step({place(unit_.pose.facing, quarters), unit_.pose.facing}, false);
    }

    /// The first place just inside the objective, and inside each piece of cover that is in reach.
    void add_doors() {
        each_feature_near(battle_, Box{at_, at_}.grown(manner_.allowance), [&](TerrainId id) {
            const bool is_goal = id == destination_.goal;
            if ((!is_goal && !cover_ground.has(battle_.terrain[id].kind)) || lies_in(battle_, id, at_)) return;
            for (const int turn : {0, 20, -20}) {
                const Facing heading = bearing(at_, battle_.terrain_boxes[id].centre()).turned(turn);
                Length run = inches(1);
                while (run < manner_.allowance && !lies_in(battle_, id, advanced(at_, heading, run)))
                    run = run + inches(1);
                if (run < manner_.allowance) add_place(advanced(at_, heading, run + inches(1) / 2));
                if (!is_goal) break;
            }
        });
    }

    void add_charges() {
        constexpr int forlorn_hope = 25;
        for (const Unit* enemy : enemies_) {
            if (lookout_.chance_against(*enemy) >= forlorn_hope &&
                closer_than(battle_, unit_, *enemy, manner_.allowance + manner_.keep_off + slack))
                add_charges_at(*enemy);
        }
    }

    void add_charges_at(const Unit& enemy) {
        const auto charge = [&](std::optional<Pose> to) {
            if (to && is_new(*to, enemy.id)) ideas_.push_back({{*to, enemy.id}, lookout_.of_charge(*to, enemy)});
        };
        const bool is_there = !manner_.charges && closer_than(battle_, unit_, enemy, manner_.keep_off + slack);
        charge(is_there ? unit_.pose : feet_.charge(enemy));
        if (manner_.charges) charge(feet_.round_flank(enemy));
        if (!manner_.straight) return;
        const Length wing = size_of(battle_, enemy).width / 2;
        for (const Length aside : {wing, -wing}) charge(feet_.wheel_at(enemy, aside));
    }

    const Battle& battle_;
    const Unit& unit_;
    const Manner& manner_;
    const Nearest& enemies_;
    const Destination& destination_;
    Point at_;
    LegalMoves feet_;
    Lookout lookout_;
    std::vector<Idea> ideas_;
};

}  // namespace

Move best_move(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies,
               const Destination& destination, std::optional<Pose> in_line) {
    return GroundSense(battle, unit, manner, enemies, destination).best_move(in_line);
}

Move attack_or_stay(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies,
                    const Destination& destination) {
    return GroundSense(battle, unit, manner, enemies, destination).attack_or_stay();
}

}  // namespace adjutant

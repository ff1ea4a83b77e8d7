#include "core/campaign/desk/phone_site.h"

#include "core/campaign/reports/wording.h"
#include "core/campaign/rules/thrower.h"
#include "core/history/json_values.h"

namespace adjutant::campaign {
namespace {

stored::Json squares_json(const Path& squares) {
    stored::Json names = stored::Json::array();
    for (const Square square : squares) names.push_back(name_of(square));
    return names;
}

stored::Json map_json(const Country& country, const View& view) {
    stored::Json map{{"width", country.width},
                     {"height", country.height},
                     {"woods", squares_json(country.woods)},
                     {"hills", squares_json(country.hills)}};
    for (const char* list : {"roads", "rivers", "towns", "depots"}) map[list] = stored::Json::array();
    for (const Path& road : country.roads) map["roads"].push_back(squares_json(road));
    for (const River& river : country.rivers) map["rivers"].push_back(squares_json(river.squares));
    for (std::size_t i = 0; const Site& town : country.towns)
        map["towns"].push_back(
            {{"name", town.name}, {"at", name_of(town.at)}, {"side", static_cast<int>(view.towns[i++])}});
    for (std::size_t i = 0; const bool burnt : view.burnt) {
        const Site& depot = country.depots[i++];
        map["depots"].push_back({{"name", depot.name}, {"at", name_of(depot.at)}, {"burnt", burnt}});
    }
    return map;
}

stored::Json force_json(const Theatre& theatre, const ForceView& force) {
    Path route;
    for (const Path& march : force.route) route.insert(route.end(), march.begin(), march.end());
    return {{"number", force.number},
            {"name", force.name},
            {"at", force.on_map() ? stored::Json(name_of(force.at)) : stored::Json()},
            {"stands", force.stands},
            {"seen_in", force.seen_in.value_or(0)},
            {"doing", doing_text(theatre, force)},
            {"route", squares_json(route)},
            {"to", force.orders.to ? stored::Json(name_of(*force.orders.to)) : stored::Json()},
            {"via", squares_json(force.orders.via)},
            {"leaves", force.orders.leaves},
            {"stance", key_of(stance_keys, force.orders.stance)},
            {"supports", force.orders.supports}};
}

class CampaignSeating final : public phone::Seating {
public:
    CampaignSeating(Campaign& campaign, phone::Codes codes)
        : Seating(campaign, std::move(codes)),
          sides_{campaign.theatre().name(invader), campaign.theatre().name(defender)} {}

private:
    std::vector<phone::Invitation> seats() const override { return usual_seats(sides_); }

    PerSide<std::string> sides_;
};

class CampaignSite final : public phone::Site {
public:
    CampaignSite(Campaign& campaign, phone::Codes codes) : campaign_(campaign), seating_(campaign, std::move(codes)) {}

    phone::Seating& seating() override { return seating_; }

private:
    std::string_view page() const override { return "campaign.html"; }

    State state_for(const phone::Invitation& guest) const override {
        const Theatre& theatre = campaign_.theatre();
        const View view = view_of(campaign_, guest.seat.viewer);
        const std::optional<Side> own = view.viewer.side();
        stored::Json json{{"title", theatre.title},
                          {"turn", view.turn},
                          {"turns", theatre.rules.turns},
                          {"stage", view.throwing ? "throws" : key_of(stage_keys, view.stage)},
                          {"side", own ? stored::Json(static_cast<int>(*own)) : stored::Json()},
                          {"may_go_on", guest.seat.is_umpire() && campaign_.ready() && !view.throwing},
                          {"stances", theatre.rules.has_stances()},
                          {"score", score_text(theatre, view)},
                          {"map", map_json(theatre.country, view)},
                          {"verdict", view.verdict},
                          {"meetings", stored::Json::array()}};
        for (int turn = view.dispatch_turn(); turn >= 0; --turn)
            json["dispatches"].push_back(
                {{"title", dispatch_title(theatre, view, turn)}, {"lines", dispatch_lines(theatre, view, turn)}});
        for (const Meeting& meeting : view.meetings) {
            if (meeting.open() || meeting.turn >= view.turn - 1)
                json["meetings"].push_back({{"at", name_of(meeting.at)},
                                            {"place", theatre.country.place(meeting.at)},
                                            {"outcome", outcome_of(theatre, meeting)},
                                            {"to_settle", meeting.open() && guest.seat.is_umpire()},
                                            {"begun", meeting.fight.has_value()}});
        }
        for (const Side side : both_sides) {
            stored::Json forces = stored::Json::array();
            for (const ForceView& force : view.sides[side].forces) forces.push_back(force_json(theatre, force));
            json["sides"].push_back({{"name", theatre.name(side)},
                                     {"color", theatre.armies.sides[side].color},
                                     {"sealed", view.sides[side].sealed},
                                     {"computer", view.sides[side].computer},
                                     {"forces", forces}});
        }
        // It follows from what the seat may know, since a count of steps would tell of the enemy's orders.
        json["revision"] = stream_for(0, stored::text_of(json)) >> 16U;
        return {json["revision"].dump(), stored::text_of(json)};
    }

    std::optional<Receipt> carry_out(const phone::Invitation& guest, std::string_view route,
                                     const phone::Visit& visit) override {
        if (route != "enter") return std::nullopt;
        const stored::Json body = stored::Json::parse(visit.body);
        Command command{commands::Enter{body.at("line").get<std::string>()}, body.at("id").get<std::string>()};
        if (body.contains("turn")) command.meant = Moment{body.at("turn").get<int>()};
        return campaign_.submit(guest.seat, command);
    }

    Campaign& campaign_;
    CampaignSeating seating_;
};

}  // namespace

std::unique_ptr<phone::Site> campaign_site(Campaign& campaign, phone::Codes codes) {
    return std::make_unique<CampaignSite>(campaign, std::move(codes));
}

}  // namespace adjutant::campaign

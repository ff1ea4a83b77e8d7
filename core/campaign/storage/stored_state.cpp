#include "core/campaign/storage/stored_state.h"

#include "core/campaign/storage/codecs.h"
#include "core/campaign/storage/format_1.h"

namespace adjutant::campaign {
namespace {

void add_fields(std::vector<Change>& changes, const char* part, int index, const stored::Json& before,
                const stored::Json& after) {
    for (const auto& [key, value] : after.items()) {
        if (before.at(key) != value)
            changes.push_back({part, index, key, stored::text_of(before.at(key)), stored::text_of(value)});
    }
}

/// Nothing is ever taken out of these lists.
template <class Key, class T>
void add_parts(std::vector<Change>& changes, const char* part, const List<Key, T>& before, const List<Key, T>& after) {
    for (const Key id : ids_of(after)) {
        if (!before.has(id)) {
            changes.push_back({part, id.value, "", "null", stored::text_of(stored::write(after[id]))});
        } else if (before[id] != after[id]) {
            add_fields(changes, part, id.value, stored::write(before[id]), stored::write(after[id]));
        }
    }
}

template <class T>
void set_field(T& value, const Change& change) {
    bool known = false;
    const auto set = [&]<class Member>(const char* key, Member& member) {
        if (change.field != key) return;
        member = stored::read<Member>(stored::parsed(change.after));
        known = true;
    };
    std::apply([&](auto... each) { (set(each.first, value.*each.second), ...); }, fields_of(&value));
    stored::require(known, "a step changes something unknown");
}

template <class Key, class T>
void set_part(List<Key, T>& list, const Change& change) {
    const Key id(change.index);
    stored::require(change.field.empty() ? id == list.next_id() : list.has(id), "a step changes what does not exist");
    if (change.field.empty()) return list.push_back(stored::read<T>(stored::parsed(change.after)));
    set_field(list[id], change);
}

}  // namespace

std::vector<Change> changes_between(const State& before, const State& after) {
    std::vector<Change> changes;
    add_fields(changes, "campaign", 0, stored::write(before), stored::write(after));
    add_parts(changes, "force", before.forces, after.forces);
    add_parts(changes, "meeting", before.meetings, after.meetings);
    return changes;
}

State state_after(State state, std::span<const Change> changes, const Theatre& theatre) try {
    for (const Change& change : changes) {
        if (change.part == format_1_part) {
            state = read_format_1(change.after, state, theatre);
        } else if (change.part == "force") {
            set_part(state.forces, change);
        } else if (change.part == "meeting") {
            set_part(state.meetings, change);
        } else {
            set_field(state, change);
        }
    }
    require_sound(state, theatre);
    return state;
} catch (const stored::Json::exception&) {
    throw InputError("a value is missing or malformed");
}

}  // namespace adjutant::campaign

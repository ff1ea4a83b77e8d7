#pragma once

#include "core/opponent/common/order_list.h"

namespace adjutant {

/// Puts orders into words, by brigade and landmark. Units of one brigade that do the same thing share a row.
class OrderWording {
public:
    explicit OrderWording(const Declaration& rules) : rules_(rules) {}

    /// `battle` is as it stands just before the order.
    void add(const Order& order, const Battle& battle);
    std::vector<OrderRow> rows(const Battle& battle) const;

private:
    struct Party {
        std::vector<UnitId> units;
        std::string what;         ///< After the distance, if it moves.
        std::string_view facing;  ///< At the end, if that is not the way that it goes.
        Length run;
        Facing heading;
        std::optional<Formation> formation;  ///< As they set off, if all are in the same.
        bool marches = false;                ///< It has no enemy to make for, so others may go the same way.
        bool enters = false;                 ///< It ends in a feature.
        int times = 1;
    };

    const Declaration& rules_;
    std::vector<Party> parties_;
};

}  // namespace adjutant

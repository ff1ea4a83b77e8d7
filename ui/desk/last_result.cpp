#include "ui/desk/last_result.h"

#include "ui/look/parts.h"
#include "ui/look/text.h"

namespace adjutant::ui {

Drawing last_result_drawing(const std::vector<std::string>& lines, QSizeF room, double type_size) {
    if (lines.empty()) return Drawing(room.width());
    Drawing drawing = caption_drawing("Last result", room.width(), theme());
    drawing.add(shown(lines.front()), {type_size, theme().ink, true}, 2);
    if (drawing.height() > room.height()) return Drawing(room.width());
    Drawing rest(room.width());
    for (std::size_t i = lines.size() - 1; i > 0; --i) {
        Drawing longer(room.width());
        longer.add(shown(lines[i]), {type_size, theme().ink}, 2);
        longer.add(rest);
        if (drawing.height() + longer.height() > room.height()) break;
        rest = std::move(longer);
    }
    drawing.add(rest);
    return drawing;
}

}  // namespace adjutant::ui

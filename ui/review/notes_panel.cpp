#include "ui/review/notes_panel.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QComboBox>
#include <QImageReader>
#include <QLineEdit>
#include <QMessageBox>
#include <QPainter>
#include <QPixmapCache>
#include <climits>

#include "core/text/errors.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

QString occasion(int bound) {
    return bound == 0 ? "The whole battle" : "Bound " + QString::number(bound);
}

QPixmap thumbnail_of(const Note& note) {
    const QByteArrayView bytes(note.picture);
    const QString key = "note " + QString::number(qHash(bytes));
    QPixmap thumbnail;
    if (QPixmapCache::find(key, &thumbnail)) return thumbnail;
    thumbnail =
        QPixmap::fromImage(QImage::fromData(bytes).scaled(192, 128, Qt::KeepAspectRatio, Qt::SmoothTransformation));
    QPixmapCache::insert(key, thumbnail);
    return thumbnail;
}

}  // namespace

NotesPanel::NotesPanel(Session& session, Act act, QWidget* parent)
    : QWidget(parent),
      session_(session),
      act_(std::move(act)),
      when_(new QComboBox),
      words_(new QLineEdit),
      list_(new DrawingView("Notes", &Theme::panel, {10, 4, 12, 8})) {
    when_->setAccessibleName("What the note is about");
    when_->setFocusPolicy(Qt::NoFocus);
    when_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    words_->setAccessibleName("Note");
    words_->setObjectName("Note");
    words_->setMaxLength(INT_MAX);
    words_->setPlaceholderText("A note or a caption; Enter keeps it");
    connect(words_, &QLineEdit::returnPressed, this, [this] { keep({}); });
    auto* row = new QHBoxLayout;
    row->addWidget(when_);
    row->addWidget(words_, 1);
    add_button(row, "Photograph…", [this] {
        const auto file = ask_what_to_open(this, "Add a photograph", "Pictures (*.jpg *.jpeg *.png)");
        if (file) attempt(this, "The photograph was not added", [&] { add_photograph(*file); });
    });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(list_, 1);
    list_->set_layout([this](QSizeF room) { return lay_out(room.width()); });
}

void NotesPanel::refresh() {
    while (when_->count() <= session_.battle().bound) when_->addItem(occasion(when_->count()));
    list_->set_zoom(look().text_scale);
    list_->refresh();
}

void NotesPanel::keep(std::vector<std::uint8_t> picture) {
    Note note = editing_.value_or(Note{});
    note.bound = std::max(0, when_->currentIndex());
    note.text = words_->text().trimmed().toStdString();
    if (!picture.empty()) note.picture = std::move(picture);
    if ((note.text.empty() && note.picture.empty()) || !act_([&] { session_.put_note(note); })) return;
    editing_.reset();
    words_->clear();
    refresh();
}

void NotesPanel::add_photograph(const std::filesystem::path& file) {
    constexpr int longest_side = 1600;
    QImageReader reader(from_path(file));
    reader.setAutoTransform(true);
    reader.setDecideFormatFromContent(true);
    if (const QSize size = reader.size(); std::max(size.width(), size.height()) > longest_side) {
        reader.setScaledSize(size.scaled(longest_side, longest_side, Qt::KeepAspectRatio).expandedTo({1, 1}));
    }
    const QImage image = reader.read();
    QBuffer buffer;
    if (image.isNull() ||
        !image.save(&buffer, image.hasAlphaChannel() ? "PNG" : "JPEG", image.hasAlphaChannel() ? -1 : 85)) {
        throw InputError((from_path(file) + " cannot be read as a picture (" + reader.errorString() +
                          "). Choose a JPEG or PNG file of at most 60 megapixels.")
                             .toStdString());
    }
    keep({buffer.data().begin(), buffer.data().end()});
}

Drawing NotesPanel::lay_out(double width) {
    const Theme& colors = theme();
    Drawing drawing(width);
    if (session_.saved().notes.empty())
        drawing.add("Notes and photographs go into the after-action report.", {13, colors.muted}, 6);
    for (const Note& note : session_.saved().notes) {
        Drawing entry(width);
        const QPixmap thumbnail = note.picture.empty() ? QPixmap() : thumbnail_of(note);
        const double left = thumbnail.isNull() ? 0 : 106;
        if (!thumbnail.isNull()) {
            entry.painting({{}, QSizeF(thumbnail.size()) / 2}, [thumbnail](QPainter& painter, const QRectF& area) {
                painter.drawPixmap(area, thumbnail, thumbnail.rect());
            });
        }
        entry.label({left, 0, 200, 17}, occasion(note.bound).toUpper(), {11, colors.muted, true});
        entry.text({left, 17}, width - left, qs(note.text), {13, colors.ink});
        const auto offer = [&](double x, const QString& caption, std::function<void()> click) {
            entry.label({x, 0, 56, 17}, caption, {12, colors.accent, true, Qt::AlignHCenter});
            entry.spot({{x, 0, 56, 17}, caption + ' ' + QString::number(note.id), std::move(click)});
        };
        offer(width - 116, "Edit", [this, id = note.id] {
            editing_ = *std::ranges::find(session_.saved().notes, id, &Note::id);
            when_->setCurrentIndex(std::min(editing_->bound, when_->count() - 1));
            words_->setText(qs(editing_->text));
            words_->setFocus();
        });
        offer(width - 56, "Remove", [this, id = note.id] {
            if (QMessageBox::question(this, "Remove the note", "Undo will not bring it back. Remove it?") !=
                QMessageBox::Yes)
                return;
            if (editing_ && editing_->id == id) editing_.reset();
            act_([&] { session_.remove_note(id); });
            refresh();
        });
        drawing.add(entry, 8);
    }
    return drawing;
}

}  // namespace adjutant::ui

#pragma once

#include <QAbstractScrollArea>
#include <QPixmap>
#include <map>

namespace adjutant::ui {

class PageRun;

/// A job's pages, one under another. Only those in view are ever drawn.
class PagePreview : public QAbstractScrollArea {
public:
    PagePreview();

    /// Null shows nothing. The job must last until another is shown.
    void show_job(const PageRun* job);
    /// Takes in the pages that have been laid out since.
    void catch_up();
    void zoom_by(double factor);
    /// How many pages it holds as pictures.
    int pages_drawn() const { return static_cast<int>(drawn_.size()); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QSize page_pixels() const;
    QPixmap draw_page(int number) const;

    const PageRun* job_ = nullptr;
    double zoom_ = 1;  ///< At 1 a page fills the width.
    std::map<int, QPixmap> drawn_;
};

}  // namespace adjutant::ui

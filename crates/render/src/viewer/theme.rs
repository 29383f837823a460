//! Colours, type and the few shapes that every panel shares.

use std::sync::Arc;

use egui::{
    Align, Button, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId,
    Frame, Label, Layout, Margin, Painter, Pos2, Rect, Response, RichText, Stroke, TextStyle, Ui,
    vec2,
};

pub const TEXT: Color32 = Color32::from_rgb(226, 232, 240);
pub const FAINT: Color32 = Color32::from_rgb(146, 158, 176);
pub const ACCENT: Color32 = Color32::from_rgb(112, 190, 255);
pub const WARNING: Color32 = Color32::from_rgb(255, 184, 92);
pub const PROGRADE: Color32 = Color32::from_rgb(212, 240, 84);
pub const NORMAL: Color32 = Color32::from_rgb(214, 130, 255);
pub const RADIAL: Color32 = Color32::from_rgb(92, 226, 232);
pub const TARGET: Color32 = Color32::from_rgb(255, 122, 178);
pub const GLASS: Color32 = Color32::from_rgba_premultiplied(9, 12, 18, 228);
pub const EDGE: Color32 = Color32::from_rgb(44, 53, 68);
pub const WELL: Color32 = Color32::from_rgb(29, 36, 48);
const CHOSEN: Color32 = Color32::from_rgb(33, 76, 118);

/// Between panels, and from them to the window's edge, in points.
pub const GAP: f32 = 10.0;

pub fn apply(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        // A second pass would call each dragged control's verb twice.
        options.max_passes = core::num::NonZeroUsize::MIN;
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
    });
    context.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, prose(11.5)),
            (TextStyle::Body, prose(13.5)),
            (TextStyle::Button, prose(13.5)),
            (TextStyle::Heading, prose(20.0)),
            (TextStyle::Monospace, figures(12.0)),
        ]);
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;
        colour(&mut style.visuals);
    });
}

fn fonts() -> FontDefinitions {
    use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [("prose", UBUNTU_LIGHT), ("figures", HACK_REGULAR)] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
    }
    fonts.families.insert(FontFamily::Proportional, vec!["prose".into(), "figures".into()]);
    fonts.families.insert(FontFamily::Monospace, vec!["figures".into(), "prose".into()]);
    fonts
}

fn colour(visuals: &mut egui::Visuals) {
    let widgets = &mut visuals.widgets;
    let lit = Color32::from_rgb(46, 58, 78);
    for (state, fill) in [
        (&mut widgets.noninteractive, WELL),
        (&mut widgets.inactive, WELL),
        (&mut widgets.hovered, lit),
        (&mut widgets.open, lit),
        (&mut widgets.active, CHOSEN),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.expansion) = (fill, fill, 0.0);
        (state.fg_stroke, state.bg_stroke) = (Stroke::new(1.0, TEXT), Stroke::NONE);
        state.corner_radius = CornerRadius::same(4);
    }
    widgets.inactive.bg_fill = lit;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, EDGE);
    visuals.selection.bg_fill = CHOSEN;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.weak_text_color = Some(FAINT);
    visuals.extreme_bg_color = Color32::from_rgb(22, 28, 38);
    (visuals.window_fill, visuals.window_stroke) = (GLASS.to_opaque(), Stroke::new(1.0, EDGE));
    visuals.slider_trailing_fill = true;
}

pub fn prose(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn figures(size: f32) -> FontId {
    FontId::monospace(size)
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT)
}

pub fn glass() -> Frame {
    let frame = Frame::new().fill(GLASS).stroke(Stroke::new(1.0, EDGE));
    frame.corner_radius(6).inner_margin(Margin::symmetric(10, 8))
}

/// A panel as wide as its column.
pub fn card<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = glass().show(ui, |ui| {
        ui.set_width(ui.available_width());
        add(ui)
    });
    ui.add_space(GAP / 2.0);
    shown.inner
}

pub fn caption_text(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).small().color(ACCENT).extra_letter_spacing(1.0)
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(caption_text(text));
}

/// A caption that starts a later part of a card.
pub fn section(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    caption(ui, text);
}

/// A line with something at each end. The right end has first call on the room.
pub fn ends(ui: &mut Ui, height: f32, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), left);
    });
}

/// A name and its figure.
pub fn row(ui: &mut Ui, name: &str, figure: impl Into<RichText>) {
    let name = Label::new(faint(name)).truncate();
    ends(ui, 16.0, |ui| drop(ui.add(name)), |ui| drop(ui.label(figure.into().monospace())));
}

/// A button that stays lit while its choice holds.
pub fn toggle(ui: &mut Ui, is_on: bool, text: &str) -> Response {
    ui.add(Button::new(text).selected(is_on))
}

/// A line of a list, with a note at its right.
pub fn item(ui: &mut Ui, is_chosen: bool, name: &str, note: &str) -> Response {
    let button = Button::selectable(is_chosen, name).right_text(faint(note).small());
    ui.add(button.truncate().min_size(vec2(ui.available_width(), 0.0)))
}

/// Words on the picture, on a patch that keeps them readable. Returns where they are.
pub fn tag(painter: &Painter, centre: Pos2, text: &str, colour: Color32) -> Rect {
    let galley = painter.layout_no_wrap(text.into(), prose(12.0), colour);
    let rect = Rect::from_center_size(centre, galley.size());
    painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 4, GLASS.gamma_multiply(0.8));
    painter.galley(rect.min, galley, colour);
    rect
}

//! A line of text that a key can give the keyboard to.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Response, TextEdit, Ui, vec2};

/// Frames that a field has to appear in, before keys stop waiting for it.
const PATIENCE: u8 = 4;
const LONGEST: usize = 4096;

#[derive(Default)]
pub struct Field {
    pub text: String,
    /// Frames left in which it will ask for the focus.
    wanting: u8,
    has_been_set: bool,
}

impl Field {
    pub fn want_focus(&mut self) {
        self.wanting = PATIENCE;
    }

    /// Whether keys should wait for it. Call it once a frame.
    pub fn is_coming(&mut self) -> bool {
        self.wanting = self.wanting.saturating_sub(1);
        self.wanting > 0
    }

    /// Replaces the text, and puts the cursor at its end.
    pub fn set(&mut self, text: String) {
        (self.text, self.has_been_set) = (text, true);
    }

    /// Enter and Tab leave the focus in it.
    pub fn show(&mut self, ui: &mut Ui, hint: &'static str, font: egui::FontId) -> Response {
        let id = Id::unique(hint);
        if core::mem::take(&mut self.has_been_set) {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let end = CCursor::new(self.text.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::one(end)));
            state.store(ui.ctx(), id);
        }
        let edit = TextEdit::singleline(&mut self.text).id(id).hint_text(hint).font(font);
        let edit = edit.char_limit(LONGEST).return_key(None).lock_focus(true);
        let response = ui.add(edit.margin(vec2(6.0, 4.0)).desired_width(f32::INFINITY));
        if response.has_focus() {
            self.wanting = 0;
        } else if self.wanting > 0 {
            response.request_focus();
        }
        response
    }

    /// Whether a key was pressed in the field that gave this response.
    pub fn got(response: &Response, key: Key) -> bool {
        (response.has_focus() || response.lost_focus())
            && response.ctx.input(|input| input.key_pressed(key))
    }
}

//! Short notices that fade.

use egui::{RichText, Stroke, Ui};
use farpoint_harness::Error;

use crate::viewer::{theme, words};

/// How long one stays, and how much of that it takes to fade, s.
const LIFE: f64 = 5.0;
const FADE: f64 = 0.5;
const MOST: usize = 3;

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

struct Toast {
    text: String,
    advice: Option<String>,
    is_refusal: bool,
    left: f64,
}

impl Toasts {
    pub fn notice(&mut self, text: &str) {
        self.push(text, None, false);
    }

    pub fn refusal(&mut self, error: &Error) {
        self.push(error.message(), error.help(), true);
    }

    fn push(&mut self, text: &str, advice: Option<&str>, is_refusal: bool) {
        let text = words::capitalized(text);
        self.0.retain(|toast| toast.text != text);
        self.0.push(Toast { text, advice: advice.map(words::capitalized), is_refusal, left: LIFE });
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }

    /// A stalled frame counts for little, so that none goes unseen.
    pub fn age(&mut self, elapsed: f64) {
        self.0.iter_mut().for_each(|toast| toast.left -= elapsed.clamp(0.0, FADE));
        self.0.retain(|toast| toast.left > 0.0);
    }

    pub fn show(&self, ui: &mut Ui) {
        for toast in &self.0 {
            let colour = if toast.is_refusal { theme::WARNING } else { theme::TEXT };
            let edge = if toast.is_refusal { colour.gamma_multiply(0.5) } else { theme::EDGE };
            ui.scope(|ui| {
                ui.multiply_opacity((toast.left / FADE).clamp(0.0, 1.0) as f32);
                theme::glass().stroke(Stroke::new(1.0, edge)).show(ui, |ui| {
                    ui.label(RichText::new(&toast.text).color(colour));
                    toast.advice.as_ref().inspect(|advice| drop(ui.label(theme::faint(*advice))));
                });
            });
        }
    }
}

//! Which orders have been taken, so that none is taken twice.

use std::collections::BTreeMap;

use farpoint_sim::EntityId;
use serde::{Deserialize, Serialize};

use crate::Applied;

/// A client's latest orders that are remembered. It must not have more than this unanswered.
pub(crate) const WINDOW: u64 = u128::BITS as u64;
/// The clients remembered for each player, and for the operator. The one heard from longest ago goes.
const CLIENTS: [usize; 2] = [16, 1024];
/// The craft remembered for each client.
const CRAFTS: usize = 8;

/// Names one order of one client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ticket {
    /// Whose client it is; `None` for the operator's.
    pub player: Option<String>,
    /// What the client calls itself.
    pub client: String,
    /// The order's number.
    pub number: u64,
}

impl Ticket {
    /// A ticket from its parts.
    pub fn new(player: Option<String>, client: String, number: u64) -> Self {
        Self { player, client, number }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Receipt {
    /// The highest number taken. Bit `n` of `taken` is for the number that is `n` less.
    latest: u64,
    taken: u128,
    answer: Applied,
    /// What it has lately commanded. The receipt goes with each of them to another partition.
    crafts: Vec<EntityId>,
    /// The step on which it last changed.
    step: u64,
}

impl Receipt {
    fn merge(&mut self, mut other: Self) {
        if other.latest > self.latest {
            core::mem::swap(self, &mut other);
        }
        let behind = u32::try_from(self.latest - other.latest).unwrap_or(u32::MAX);
        self.taken |= other.taken.checked_shl(behind).unwrap_or(0);
        other.crafts.retain(|craft| !self.crafts.contains(craft));
        self.crafts.extend(other.crafts);
        self.crafts.truncate(CRAFTS);
        self.step = self.step.max(other.step);
    }
}

/// By player, then by client.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Receipts(BTreeMap<Option<String>, BTreeMap<String, Receipt>>);

impl Receipts {
    /// The answer to an order that has been taken before, or may have been.
    pub fn repeat(&self, ticket: &Ticket) -> Option<Result<Applied, String>> {
        let receipt = self.0.get(&ticket.player)?.get(&ticket.client)?;
        match receipt.latest.checked_sub(ticket.number)? {
            WINDOW.. => Some(Err(format!(
                "order {} is too old to tell whether it was taken: the latest is {}",
                ticket.number, receipt.latest
            ))),
            behind => (receipt.taken >> behind & 1 == 1)
                .then_some(Ok(Applied { repeated: true, ..receipt.answer })),
        }
    }

    pub fn note(&mut self, ticket: &Ticket, answer: Applied, craft: Option<EntityId>, step: u64) {
        let crafts = craft.into_iter().collect();
        let receipt = Receipt { latest: ticket.number, taken: 1, answer, crafts, step };
        self.add(&ticket.player, &ticket.client, receipt);
    }

    /// Copies of those that go with a craft.
    pub fn of(&self, craft: EntityId) -> Self {
        let mut found = Self::default();
        for (player, clients) in &self.0 {
            for (client, receipt) in clients.iter().filter(|(_, it)| it.crafts.contains(&craft)) {
                found.add(player, client, receipt.clone());
            }
        }
        found
    }

    /// Takes in those that came with a craft.
    pub fn absorb(&mut self, others: &Self, step: u64) {
        for (player, clients) in &others.0 {
            for (client, receipt) in clients {
                self.add(player, client, Receipt { step, ..receipt.clone() });
            }
        }
    }

    fn add(&mut self, player: &Option<String>, client: &str, receipt: Receipt) {
        let clients = self.0.entry(player.clone()).or_default();
        if let Some(known) = clients.get_mut(client) {
            return known.merge(receipt);
        }
        if clients.len() >= CLIENTS[usize::from(player.is_none())] {
            let oldest = clients.iter().min_by_key(|(_, it)| it.step).map(|(name, _)| name.clone());
            clients.remove(&oldest.unwrap_or_default());
        }
        clients.insert(client.into(), receipt);
    }
}

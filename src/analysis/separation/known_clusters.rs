//! Remembers the clusters that have been split into objects. Nearly all ash consists of a few dozen different ones.

use std::sync::{Arc, OnceLock};

use super::labels::follow;
use crate::{
    analysis::{
        context::{Context, Metered},
        object::Cluster,
    },
    hash::HashMap,
    life::{Cell, World},
};

type ByCells<T> = HashMap<Vec<(Cell, u8)>, Arc<T>>;

/// A cache for one rule and one world.
///
/// A cached cluster costs no effort. So work whose effort is limited starts with an empty cache, or its result would
/// depend on which soups the same thread had analyzed before. The limit in `Separation::of` is the one exception, since
/// running out of effort there only leads to the same objects by another way.
#[derive(Default)]
pub struct KnownClusters {
    /// The clusters by their span, and then by their cells.
    by_span: HashMap<u64, ByCells<Cluster>>,
    /// The apgcodes of objects on the plane, by the shape of their first phase.
    apgcodes: ByCells<OnceLock<Option<String>>>,
    bytes: usize,
}

impl KnownClusters {
    /// The cache is emptied when it has grown to this size.
    const MOST_BYTES: usize = 4 << 20;
    const MOST_BYTES_EACH: usize = 64 << 10;

    /// Splits sorted cells into objects, unless that was done before.
    pub(super) fn get_or_follow(
        &mut self,
        context: &Context,
        cells: &[(Cell, u8)],
        span: u64,
    ) -> Metered<Arc<Cluster>> {
        if let Some(cluster) = self.by_span.get(&span).and_then(|clusters| clusters.get(cells)) {
            return Ok(cluster.clone());
        }
        let mut cluster = follow(context, cells, span)?;
        if cluster.memory.bytes() > Self::MOST_BYTES_EACH {
            return Ok(Arc::new(cluster));
        }
        if self.bytes >= Self::MOST_BYTES {
            *self = Self::default();
        }
        if context.world == World::PLANE {
            self.share_apgcodes(&mut cluster);
        }
        self.bytes += cluster.memory.bytes();
        let cluster = Arc::new(cluster);
        self.by_span.entry(span).or_default().insert(cells.to_vec(), cluster.clone());
        Ok(cluster)
    }

    /// A new cluster is mostly a new arrangement of known objects, and finding an apgcode takes longer than following.
    fn share_apgcodes(&mut self, cluster: &mut Cluster) {
        for object in
            cluster.objects.iter_mut().filter_map(Arc::get_mut).filter(|object| object.cycle.is_some())
        {
            let phase = &object.phases[0];
            let shape = phase.iter().map(|&(cell, state)| (cell - phase[0].0, state)).collect();
            object.apgcode = self.apgcodes.entry(shape).or_default().clone();
        }
    }
}

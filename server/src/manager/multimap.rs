//! An index from a key to a set of values.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A key without values takes no memory. The keys are the server's own numbers, which no stranger
/// can choose, so the quick hasher is safe.
pub(super) struct MultiMap<Key, Value>(FxHashMap<Key, BTreeSet<Value>>);

impl<Key, Value> Default for MultiMap<Key, Value> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<Key: Copy + Eq + Hash, Value: Copy + Ord> MultiMap<Key, Value> {
    pub fn insert(&mut self, key: Key, value: Value) {
        self.0.entry(key).or_default().insert(value);
    }

    /// # Panics
    ///
    /// If the pair is not there, since the index and its owner then disagree.
    pub fn remove(&mut self, key: Key, value: Value) {
        let values = self.0.get_mut(&key).expect("the key is in the index");
        let was_there = values.remove(&value);
        assert!(was_there, "the value is in the index");
        if values.is_empty() {
            self.0.remove(&key);
        }
    }

    /// The values of `key`, lowest first.
    pub fn get(&self, key: Key) -> impl DoubleEndedIterator<Item = Value> {
        self.0.get(&key).into_iter().flatten().copied()
    }

    pub fn contains(&self, key: Key, value: Value) -> bool {
        self.0.get(&key).is_some_and(|values| values.contains(&value))
    }

    pub fn first(&self, key: Key) -> Option<Value> {
        self.get(key).next()
    }

    pub fn count(&self, key: Key) -> usize {
        self.0.get(&key).map_or(0, BTreeSet::len)
    }

    #[cfg(test)]
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.0.keys().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

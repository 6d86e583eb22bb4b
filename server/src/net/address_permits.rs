//! How many connections each address has open.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::peer_address::PeerAddress;

#[derive(Clone)]
pub(super) struct AddressPermits {
    pub most_each: u32,
    taken: Arc<Mutex<HashMap<PeerAddress, u32>>>,
}

/// It counts until it is dropped.
pub(super) struct AddressPermit {
    permits: AddressPermits,
    address: PeerAddress,
}

impl AddressPermits {
    pub fn new(most_each: u32) -> Self {
        Self { most_each, taken: Arc::default() }
    }

    pub fn try_take(&self, address: PeerAddress) -> Option<AddressPermit> {
        let mut taken = self.lock();
        let count = taken.entry(address).or_default();
        if *count >= self.most_each {
            return None;
        }
        *count += 1;
        Some(AddressPermit { permits: self.clone(), address })
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<PeerAddress, u32>> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for AddressPermit {
    fn drop(&mut self) {
        let mut taken = self.permits.lock();
        let count = taken.get_mut(&self.address).expect("a permit is counted");
        *count -= 1;
        if *count == 0 {
            taken.remove(&self.address);
        }
    }
}

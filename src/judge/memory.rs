//! What judges have found out about one program, so that its cases need not each do it again.

use crate::model::fingerprint;
use std::any::Any;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

#[derive(Default)]
pub struct Memory(HashMap<String, Box<dyn Any>>);

impl Memory {
    /// `key` has to cover all that `learn` depends on, apart from the program.
    pub fn recall<T: Any, E>(
        &mut self,
        key: impl Hash,
        learn: impl FnOnce() -> Result<T, E>,
    ) -> Result<&mut T, E> {
        let known = match self
            .0
            .entry(fingerprint(&(key, std::any::type_name::<T>())))
        {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Box::new(learn()?)),
        };
        Ok(known.downcast_mut().expect("the key names the type"))
    }
}

//! What judges have found out about one program, so that its cases need not each do it again.

use std::any::Any;
use std::collections::HashMap;
use std::hash::Hash;

use crate::model::fingerprint;

#[derive(Default)]
pub struct Memory(HashMap<String, Box<dyn Any>>);

impl Memory {
    /// `key` has to cover all that `learn` depends on, apart from the program.
    pub fn recall<T: Any>(&mut self, key: impl Hash, learn: impl FnOnce() -> T) -> &mut T {
        let known = self
            .0
            .entry(fingerprint(&(key, std::any::type_name::<T>())));
        known
            .or_insert_with(|| Box::new(learn()))
            .downcast_mut()
            .expect("the key names the type")
    }
}

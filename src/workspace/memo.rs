//! A value that is worked out when it is read, and again only when what it depends on has changed.

use std::cell::RefCell;
use std::rc::Rc;

pub struct Memo<Key, Value>(RefCell<Option<(Key, Rc<Value>)>>);

impl<Key, Value> Default for Memo<Key, Value> {
    fn default() -> Self {
        Memo(RefCell::new(None))
    }
}

impl<Key: PartialEq, Value> Memo<Key, Value> {
    /// `key` stands for everything that `work_out` reads.
    pub fn get(&self, key: Key, work_out: impl FnOnce() -> Value) -> Rc<Value> {
        if let Some((known, value)) = &*self.0.borrow()
            && *known == key
        {
            return Rc::clone(value);
        }
        let value = Rc::new(work_out());
        self.0.replace(Some((key, Rc::clone(&value))));
        value
    }

    /// The latest value, for one that is refined a piece at a time. `None` while someone is reading it.
    pub fn latest_mut(&mut self) -> Option<&mut Value> {
        self.0.get_mut().as_mut().and_then(|(_, value)| Rc::get_mut(value))
    }
}

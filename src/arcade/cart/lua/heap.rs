//! Everything that a program allocates, in arenas that values index, with a mark-and-sweep collector.
//! A stale index can only find an emptied slot, so none of this needs `unsafe`.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::table::Table;
use super::thread::Thread;
use super::{Kind, Value, fixed};

pub const GLOBALS: Value = Value::new(Kind::Table, 0);
/// The console allows 2 MB, but counts its bytes differently.
pub const MOST_BYTES: usize = 16 << 20;
const FIRST_COLLECTION_BYTES: usize = 256 << 10;
/// A string's overhead, including its entry in the intern table.
const TEXT_BYTES: usize = 64;

#[derive(Default)]
pub struct Closure {
    pub function: u32,
    pub cells: Box<[u32]>,
}

pub struct UpvalueCell(pub Value);

impl Default for UpvalueCell {
    fn default() -> Self {
        Self(Value::NIL)
    }
}

#[derive(Default)]
pub struct Arena<T> {
    items: Vec<T>,
    is_marked: Vec<bool>,
    free: Vec<u32>,
}

#[derive(Default)]
pub struct Heap {
    /// See `vm::length`.
    pub(super) length_shim: Value,
    length_name: u32,
    pub(super) tables: Arena<Table>,
    pub(super) closures: Arena<Closure>,
    pub(super) cells: Arena<UpvalueCell>,
    pub(super) threads: Arena<Thread>,
    texts: Arena<Option<Rc<[u8]>>>,
    /// Strings are interned, so equal strings are equal values.
    text_indices: FxHashMap<Rc<[u8]>, u32>,
    /// The strings before this are the program's own, and are never collected.
    constants: usize,
    pub(super) bytes: usize,
    collect_at: usize,
}

impl<T: Default> Arena<T> {
    #[inline]
    fn add(&mut self, item: T) -> u32 {
        if let Some(index) = self.free.pop() {
            self.items[index as usize] = item;
            return index;
        }
        self.items.push(item);
        self.is_marked.push(false);
        self.items.len() as u32 - 1
    }

    /// True the first time.
    fn mark(&mut self, index: usize) -> bool {
        !std::mem::replace(&mut self.is_marked[index], true)
    }

    /// Returns the size of what is left.
    fn sweep(&mut self, bytes: impl Fn(&T) -> usize, mut dispose: impl FnMut(T)) -> usize {
        self.free.clear();
        let mut total = 0;
        for (index, (item, is_marked)) in
            self.items.iter_mut().zip(&mut self.is_marked).enumerate().rev()
        {
            if std::mem::take(is_marked) {
                total += bytes(item);
            } else {
                dispose(std::mem::take(item));
                self.free.push(index as u32);
            }
        }
        total
    }
}

impl<T> Index<usize> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.items[index]
    }
}

impl<T> IndexMut<usize> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.items[index]
    }
}

impl Heap {
    pub(super) fn new() -> Self {
        let mut heap = Self { collect_at: FIRST_COLLECTION_BYTES, ..Self::default() };
        (0..=u8::MAX).for_each(|code| _ = heap.text(&[code]));
        heap.add_table(Table::default());
        heap.length_name = heap.text(b"__len").bits();
        heap
    }

    pub fn text(&mut self, bytes: &[u8]) -> Value {
        let index = self.text_indices.get(bytes).copied().unwrap_or_else(|| {
            let text: Rc<[u8]> = bytes.into();
            let index = self.texts.add(Some(Rc::clone(&text)));
            self.bytes += TEXT_BYTES + text.len();
            self.text_indices.insert(text, index);
            index
        });
        Value::new(Kind::Text, index)
    }

    #[inline]
    pub fn as_text(&self, value: Value) -> Option<&Rc<[u8]>> {
        self.texts[value.index(Kind::Text)?].as_ref()
    }

    /// A number, or a string that spells one.
    #[inline]
    pub fn as_number(&self, value: Value) -> Option<i32> {
        /// No numeral is longer, and a huge string should not be read again at every use.
        const LONGEST: usize = 200;
        value
            .as_number()
            .or_else(|| fixed::parse(self.as_text(value).filter(|text| text.len() <= LONGEST)?))
    }

    /// Appends a string or a number. False for anything else.
    pub fn write(&self, value: Value, text: &mut Vec<u8>) -> bool {
        let number = value.as_number().map(|number| fixed::write(number, text));
        number.or_else(|| self.as_text(value).map(|bytes| text.extend_from_slice(bytes))).is_some()
    }

    #[inline]
    pub fn as_table(&self, value: Value) -> Option<&Table> {
        value.index(Kind::Table).map(|index| &self.tables[index])
    }

    #[inline]
    pub(super) fn has_length_metamethod(&self, table: &Table) -> bool {
        table
            .metatable
            .is_some_and(|index| !self.tables[index as usize].field(self.length_name).is_nil())
    }

    /// A raw set, which calls no metamethod. The key is not nil. Returns its cost in fuel.
    pub fn set(&mut self, table: Value, key: Value, value: Value) -> usize {
        let mut work = 0;
        self.change(table, |table| work = table.set(key, value));
        work
    }

    pub(super) fn change(&mut self, table: Value, change: impl FnOnce(&mut Table)) {
        let table = &mut self.tables[table.bits() as usize];
        let before = table.bytes();
        change(table);
        self.bytes += table.bytes().saturating_sub(before);
    }

    /// A table of these, from 1 up.
    pub fn list(&mut self, items: &[Value]) -> Value {
        let mut table = Table::new(items.len(), 0);
        (1..).zip(items).for_each(|(index, &item)| _ = table.set(Value::whole(index), item));
        self.add_table(table)
    }

    pub fn used_bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub(super) fn add_table(&mut self, table: Table) -> Value {
        self.bytes += table.bytes();
        Value::new(Kind::Table, self.tables.add(table))
    }

    #[inline]
    pub(super) fn add_closure(&mut self, closure: Closure) -> Value {
        self.bytes += closure_bytes(&closure);
        Value::new(Kind::Closure, self.closures.add(closure))
    }

    #[inline]
    pub(super) fn add_cell(&mut self, value: Value) -> Value {
        self.bytes += size_of::<UpvalueCell>();
        Value::new(Kind::Cell, self.cells.add(UpvalueCell(value)))
    }

    pub(super) fn add_thread(&mut self, thread: Thread) -> Value {
        self.bytes += thread.bytes();
        Value::new(Kind::Thread, self.threads.add(thread))
    }

    /// Exempts every string made so far from collection.
    pub(super) fn keep_constants(&mut self) {
        self.constants = self.texts.items.len();
    }

    #[inline]
    pub(super) fn is_due_for_collection(&self) -> bool {
        self.bytes > self.collect_at
    }

    /// Collects all that cannot be reached from the globals or these roots. Returns its cost in fuel.
    pub(super) fn collect(&mut self, mut reached: Vec<Value>) -> usize {
        reached.extend([GLOBALS, self.length_shim]);
        self.texts.is_marked[..self.constants].fill(true);
        let is_object = |value: &Value| !value.is(Kind::Number) && !value.is_nil();
        while let Some(value) = reached.pop() {
            let index = value.bits() as usize;
            match value.kind() {
                Kind::Text => _ = self.texts.mark(index),
                Kind::Table if self.tables.mark(index) => {
                    reached.extend(self.tables[index].contents().filter(is_object));
                }
                Kind::Cell if self.cells.mark(index) => reached.push(self.cells[index].0),
                Kind::Thread if self.threads.mark(index) => {
                    reached.extend(self.threads[index].contents().filter(is_object));
                }
                Kind::Closure if self.closures.mark(index) => {
                    reached.extend(
                        self.closures[index].cells.iter().map(|&cell| Value::new(Kind::Cell, cell)),
                    );
                }
                _ => {}
            }
        }
        let forget = |text: Option<Rc<[u8]>>| _ = text.map(|text| self.text_indices.remove(&text));
        self.bytes = self
            .texts
            .sweep(|text| TEXT_BYTES + text.as_ref().map_or(0, |text| text.len()), forget)
            + self.tables.sweep(Table::bytes, drop)
            + self.closures.sweep(closure_bytes, drop)
            + self.cells.sweep(|_| size_of::<UpvalueCell>(), drop)
            + self.threads.sweep(Thread::bytes, drop);
        // A sweep visits every slot, so the next collection waits for allocation in proportion to the
        // slots.
        let slots = self.tables.items.len()
            + self.texts.items.len()
            + self.closures.items.len()
            + self.cells.items.len() / 4;
        self.collect_at = (2 * self.bytes).max(FIRST_COLLECTION_BYTES).max(24 * slots);
        slots
    }
}

fn closure_bytes(closure: &Closure) -> usize {
    size_of::<Closure>() + size_of_val(&*closure.cells)
}

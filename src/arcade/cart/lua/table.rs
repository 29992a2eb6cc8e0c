//! A table: an array for keys from 1 up, and a chained scatter table for the rest. It grows by Lua 5.2's
//! rules, because carts can see those: in the order of `pairs`, and in `#` of a table with holes.

use super::{Kind, Value};

const END: u32 = u32::MAX;
const UNUSED: Node = Node { key: Value::NIL, value: Value::NIL, next: END };

/// A key stays when its value is set to nil, so that `next` can go on from it.
#[derive(Clone, Copy)]
struct Node {
    key: Value,
    value: Value,
    next: u32,
}

#[derive(Default)]
pub struct Table {
    array: Box<[Value]>,
    /// None, or a power of two.
    nodes: Box<[Node]>,
    /// Every node from here on is in use.
    free_below: u32,
    pub metatable: Option<u32>,
}

/// Where a key would be in a long enough array. Any but a whole number from 1 up is past every end.
#[inline]
fn array_index(key: Value) -> usize {
    key.as_number()
        .map_or(usize::MAX, |bits| (bits as u32).rotate_right(16).wrapping_sub(1) as usize)
}

impl Table {
    pub fn new(array: usize, others: usize) -> Self {
        let count = if others == 0 { 0 } else { others.next_power_of_two() };
        Self {
            array: vec![Value::NIL; array].into(),
            nodes: vec![UNUSED; count].into(),
            free_below: count as u32,
            metatable: None,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.array) + size_of_val(&*self.nodes)
    }

    #[inline]
    pub fn get(&self, key: Value) -> Value {
        match self.array.get(array_index(key)) {
            Some(&value) => value,
            None => self.find(key).map_or(Value::NIL, |place| self.nodes[place].value),
        }
    }

    /// [`Self::get`], for a string's index.
    #[inline]
    pub fn field(&self, name: u32) -> Value {
        let (key, mut place) =
            (Value::new(Kind::Text, name), name as usize & self.nodes.len().wrapping_sub(1));
        while let Some(node) = self.nodes.get(place) {
            if node.key == key {
                return node.value;
            }
            place = node.next as usize;
        }
        Value::NIL
    }

    pub fn at(&self, index: i32) -> Value {
        self.get(Value::whole(index))
    }

    /// Where the key's value is, if it has a place already.
    #[inline]
    pub fn slot(&mut self, key: Value) -> Option<&mut Value> {
        if array_index(key) < self.array.len() {
            return self.array.get_mut(array_index(key));
        }
        self.find(key).map(|place| &mut self.nodes[place].value)
    }

    /// The key is not nil. Returns how many entries had to be looked over to make room.
    pub fn set(&mut self, key: Value, value: Value) -> usize {
        if let Some(slot) = self.slot(key) {
            *slot = value;
        } else if !self.try_insert(key, value) {
            self.rehash(key);
            return self.set(key, value) + self.array.len() + self.nodes.len();
        }
        0
    }

    /// A border: an index whose value is not nil, while the next one's is.
    pub fn border(&self) -> i32 {
        let (mut present, mut absent) = (0, self.array.len() as i32);
        if self.array.last().is_none_or(|last| !last.is_nil()) {
            (present, absent) = (absent, absent + 1);
            while absent <= i16::MAX.into() && !self.at(absent).is_nil() {
                (present, absent) = (absent, 2 * absent);
            }
        }
        while absent - present > 1 {
            let middle = present.midpoint(absent);
            *(if self.at(middle).is_nil() { &mut absent } else { &mut present }) = middle;
        }
        present
    }

    /// The entry after a key, or the first after nil; and how many empty places were passed. The outer
    /// None is a key that the table never had.
    #[inline]
    pub fn next(&self, key: Value) -> Option<(Option<(Value, Value)>, usize)> {
        let start = match array_index(key) {
            _ if key.is_nil() => 0,
            index if index < self.array.len() => index + 1,
            _ => self.array.len() + self.find(key)? + 1,
        };
        for index in start..self.array.len() {
            if !self.array[index].is_nil() {
                return Some((
                    Some((Value::whole(index as i32 + 1), self.array[index])),
                    index - start,
                ));
            }
        }
        let nodes = &self.nodes[start.saturating_sub(self.array.len())..];
        let found = nodes.iter().position(|node| !node.value.is_nil());
        let passed = self.array.len().saturating_sub(start) + found.unwrap_or(nodes.len());
        Some((found.map(|place| (nodes[place].key, nodes[place].value)), passed))
    }

    /// All that it keeps alive.
    pub fn contents(&self) -> impl Iterator<Item = Value> {
        let live = self.nodes.iter().filter(|node| !node.value.is_nil());
        let metatable = self.metatable.map(|index| Value::new(Kind::Table, index));
        self.array
            .iter()
            .copied()
            .chain(live.flat_map(|node| [node.key, node.value]))
            .chain(metatable)
    }

    pub fn grow_array(&mut self, length: usize) {
        if length > self.array.len() {
            self.resize(length, self.nodes.len());
        }
    }

    #[inline]
    fn home(&self, key: Value) -> usize {
        let mask = (self.nodes.len() as u32).wrapping_sub(1);
        (match key.as_number() {
            Some(bits) => (bits.unsigned_abs() & 0x7fff_ffff) % (mask | 1),
            None => key.bits() & mask,
        }) as usize
    }

    #[inline]
    fn find(&self, key: Value) -> Option<usize> {
        let mut place = self.home(key);
        loop {
            let node = self.nodes.get(place)?;
            if node.key == key {
                return Some(place);
            }
            place = node.next as usize;
        }
    }

    /// Of a key that has no place yet. False if there is no room. A key that is outside its main
    /// position is moved aside for one whose main position that is (Brent's variation).
    pub fn try_insert(&mut self, key: Value, value: Value) -> bool {
        let home = self.home(key);
        let Some(&tenant) = self.nodes.get(home) else { return false };
        if tenant.value.is_nil() {
            self.nodes[home] = Node { key, value, next: tenant.next };
            return true;
        }
        let Some(free) =
            self.nodes[..self.free_below as usize].iter().rposition(|node| node.key.is_nil())
        else {
            return false;
        };
        self.free_below = free as u32;
        let mut before = self.home(tenant.key);
        if before == home {
            (self.nodes[free], self.nodes[home].next) =
                (Node { key, value, next: tenant.next }, free as u32);
        } else {
            while self.nodes[before].next as usize != home {
                before = self.nodes[before].next as usize;
            }
            self.nodes[before].next = free as u32;
            (self.nodes[free], self.nodes[home]) = (tenant, Node { key, value, next: END });
        }
        true
    }

    /// Makes room for one more key. The array becomes the largest power of two that is over half full,
    /// but never shrinks.
    fn rehash(&mut self, new_key: Value) {
        let live = || {
            self.nodes
                .iter()
                .filter(|node| !node.value.is_nil())
                .map(|node| array_index(node.key))
                .chain([array_index(new_key)])
        };
        let mut by_size = [0; 16];
        let mut counts =
            |index: usize| by_size[(usize::BITS - index.leading_zeros()) as usize] += 1;
        let mut could_grow = false;
        for index in live().filter(|&index| index < i16::MAX as usize) {
            counts(index);
            could_grow = true;
        }
        if could_grow {
            (0..self.array.len()).filter(|&index| !self.array[index].is_nil()).for_each(counts);
        }
        let (mut so_far, mut length) = (0, self.array.len());
        for (power, count) in by_size.into_iter().enumerate() {
            so_far += count;
            if count > 0 && 2 * so_far > 1 << power {
                length = length.max(1 << power);
            }
        }
        let others = live().filter(|&index| index >= length).count();
        self.resize(length, others);
    }

    fn resize(&mut self, length: usize, others: usize) {
        let mut array = std::mem::take(&mut self.array).into_vec();
        array.reserve_exact(length - array.len());
        array.resize(length, Value::NIL);
        let old = std::mem::replace(
            self,
            Self { array: array.into(), metatable: self.metatable, ..Self::new(0, others) },
        );
        old.nodes
            .iter()
            .rev()
            .filter(|node| !node.value.is_nil())
            .for_each(|node| _ = self.set(node.key, node.value));
    }
}

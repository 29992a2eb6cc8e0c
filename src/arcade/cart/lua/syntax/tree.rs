//! A program's tree.

use crate::arcade::cart::lua::op::{Binary, Unary};

/// One declaration of a local. No two in a chunk are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable(pub usize);

/// Each statement with its line.
pub type Block<'a> = Vec<(u32, Statement<'a>)>;

pub struct Body<'a> {
    pub parameters: Vec<Variable>,
    pub has_varargs: bool,
    pub block: Block<'a>,
}

pub enum Statement<'a> {
    Local(Vec<Variable>, Vec<Expression<'a>>),
    LocalFunction(Variable, Expression<'a>),
    Assign(Vec<Expression<'a>>, Vec<Expression<'a>>),
    /// `a += b` and its kin.
    Update(Expression<'a>, Binary, Expression<'a>),
    Call(Expression<'a>),
    Do(Block<'a>),
    If(Vec<(u32, Expression<'a>, Block<'a>)>, Block<'a>),
    While(Expression<'a>, Block<'a>),
    Repeat(Block<'a>, Expression<'a>),
    /// With its start, limit and step.
    For(Variable, Vec<Expression<'a>>, Block<'a>),
    ForIn(Vec<Variable>, Vec<Expression<'a>>, Block<'a>),
    Return(Vec<Expression<'a>>),
    Break,
    Goto(&'a [u8]),
    Label(&'a [u8]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

type Inner<'a> = Box<Expression<'a>>;

pub enum Expression<'a> {
    Nil,
    Truth(bool),
    Number(i32),
    Text(Vec<u8>),
    Varargs,
    /// `_ENV`, where no variable has that name.
    Globals,
    Local(Variable, &'a [u8]),
    Index(Inner<'a>, Inner<'a>),
    Call {
        line: u32,
        callee: Inner<'a>,
        method: Option<&'a [u8]>,
        arguments: Vec<Self>,
    },
    Function(Box<Body<'a>>),
    /// A value with no key takes the next whole number.
    Table(Vec<(Option<Self>, Self)>),
    Unary(Unary, Inner<'a>),
    Binary(Binary, Inner<'a>, Inner<'a>),
    Compare(Comparison, Inner<'a>, Inner<'a>),
    /// `or` stops at a left side that is true, and `and` at one that is not.
    Logic {
        stops_at: bool,
        left: Inner<'a>,
        right: Inner<'a>,
    },
    /// In brackets, which cut a call to one value.
    Single(Inner<'a>),
    /// The first links of a long chain, such as `a + b + c` or `a.b().c`, in order. Each but the first
    /// starts with [`Self::Previous`]. As a list they need no recursion to compile or to drop.
    Chain(Vec<Self>),
    /// The value of the link before.
    Previous,
}

impl Expression<'_> {
    /// Prepares a chain of `links` for one more, so that its tree stays shallow.
    pub fn extendable(mut self, links: usize) -> Self {
        /// Up to here a chain stays a tree, from which conditions compile to quicker code.
        const LONGEST_NESTED: usize = 8;
        if links < LONGEST_NESTED {
            return self;
        }
        let mut chain = Vec::new();
        if let Self::Index(first, _)
        | Self::Call { callee: first, .. }
        | Self::Binary(_, first, _)
        | Self::Compare(_, first, _)
        | Self::Logic { left: first, .. } = &mut self
            && let Self::Chain(earlier) = &mut **first
        {
            chain = std::mem::take(earlier);
            **first = Self::Previous;
        }
        chain.push(self);
        Self::Chain(chain)
    }
}

//! The float pivot kernel.
//!
//! A pivot subtracts one outer product from the whole matrix, which is bound by memory. So
//! pivots wait in a queue, and one pass applies them all and measures the result.
//!
//! There is no fused multiply-add, and sums have a fixed order. Every processor therefore takes
//! the same pivots, and picks the same answer among equals.

use multiversion::multiversion;

use crate::linear::Side;

const LANES: usize = 8;
const LONGEST_QUEUE: usize = 32;

/// One cache line of a row.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block([f64; LANES]);

impl Block {
    #[inline(always)]
    fn subtract(&mut self, factor: f64, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] -= factor * other.0[lane];
        }
    }

    #[inline(always)]
    fn add_squares(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane] * other.0[lane];
        }
    }
}

/// A matrix `T`, read as `basic = values − T × nonbasic`.
pub(crate) struct Tableau {
    columns: usize,
    blocks_per_row: usize,
    blocks: Vec<Block>,
    queue: Vec<OuterProduct>,
}

struct OuterProduct {
    column: Vec<f64>,
    row: Vec<Block>,
}

impl Tableau {
    /// Neither size is zero.
    pub fn new([rows, columns]: [usize; 2], entry: impl Fn(usize, usize) -> f64) -> Self {
        let blocks_per_row = columns.div_ceil(LANES);
        let mut blocks = vec![Block::default(); rows * blocks_per_row];
        for (row, blocks) in blocks.chunks_exact_mut(blocks_per_row).enumerate() {
            (0..columns).for_each(|column| *cell(blocks, column) = entry(row, column));
        }
        Self { columns, blocks_per_row, blocks, queue: Vec::new() }
    }

    /// The work of one pass, for the meter.
    pub fn cost(&self) -> usize {
        self.blocks.len()
    }

    /// The present entries of one row or one column.
    pub fn line(&self, side: Side, index: usize) -> Vec<f64> {
        match side {
            Side::Rows => {
                let mut row =
                    self.blocks[index * self.blocks_per_row..][..self.blocks_per_row].to_vec();
                catch_up_row(&mut row, index, &self.queue);
                unpack(&row, self.columns)
            }
            Side::Columns => {
                let read = |blocks: &[Block]| blocks[index / LANES].0[index % LANES];
                let mut column: Vec<_> =
                    self.blocks.chunks_exact(self.blocks_per_row).map(read).collect();
                for product in &self.queue {
                    subtract_multiple(&mut column, read(&product.row), &product.column);
                }
                column
            }
        }
    }

    /// Exchanges the variables of `row` and `column`, whose present entries the caller has read.
    pub fn pivot(
        &mut self,
        (row, column): (usize, usize),
        row_entries: &[f64],
        column_entries: &[f64],
    ) {
        // With the pivot's row and column cleared, the same outer product fills them too.
        self.blocks[row * self.blocks_per_row..][..self.blocks_per_row].fill(Block::default());
        for blocks in self.blocks.chunks_exact_mut(self.blocks_per_row) {
            *cell(blocks, column) = 0.0;
        }
        for product in &mut self.queue {
            product.column[row] = 0.0;
            *cell(&mut product.row, column) = 0.0;
        }
        let inverse = 1.0 / row_entries[column];
        let mut product = OuterProduct {
            column: column_entries.to_vec(),
            row: vec![Block::default(); self.blocks_per_row],
        };
        for (block, entries) in product.row.iter_mut().zip(row_entries.chunks(LANES)) {
            block.0.iter_mut().zip(entries).for_each(|(lane, entry)| *lane = entry * inverse);
        }
        product.column[row] = -1.0;
        *cell(&mut product.row, column) = inverse;
        self.queue.push(product);
        if self.queue.len() == LONGEST_QUEUE {
            self.squared_lengths(Side::Rows);
        }
    }

    /// Applies the queue, and returns the squared length of each line on one side.
    pub fn squared_lengths(&mut self, side: Side) -> Vec<f64> {
        let lengths = sweep(&mut self.blocks, self.columns, &self.queue, side);
        self.queue.clear();
        lengths
    }
}

fn cell(row: &mut [Block], column: usize) -> &mut f64 {
    &mut row[column / LANES].0[column % LANES]
}

fn unpack(row: &[Block], columns: usize) -> Vec<f64> {
    let mut entries = Vec::with_capacity(row.len() * LANES);
    row.iter().for_each(|block| entries.extend_from_slice(&block.0));
    entries.truncate(columns);
    entries
}

#[multiversion(targets = "simd")]
fn sweep(blocks: &mut [Block], columns: usize, queue: &[OuterProduct], side: Side) -> Vec<f64> {
    let blocks_per_row = columns.div_ceil(LANES);
    let rows = blocks.chunks_exact_mut(blocks_per_row).enumerate();
    if side == Side::Columns {
        let mut squares = vec![Block::default(); blocks_per_row];
        for (index, row) in rows {
            apply(row, index, queue);
            squares.iter_mut().zip(row).for_each(|(squares, block)| squares.add_squares(block));
        }
        return unpack(&squares, columns);
    }
    let mut lengths = Vec::with_capacity(rows.len());
    for (index, row) in rows {
        apply(row, index, queue);
        let mut squares = Block::default();
        row.iter().for_each(|block| squares.add_squares(block));
        lengths.push(squares.0.iter().sum());
    }
    lengths
}

#[multiversion(targets = "simd")]
fn catch_up_row(row: &mut [Block], index: usize, queue: &[OuterProduct]) {
    apply(row, index, queue);
}

/// Four products at a time, so that a block is stored once for four.
#[inline(always)]
fn apply(row: &mut [Block], index: usize, queue: &[OuterProduct]) {
    let (fours, rest) = queue.as_chunks::<4>();
    for [a, b, c, d] in fours {
        let factors = [a.column[index], b.column[index], c.column[index], d.column[index]];
        for ((((block, a), b), c), d) in
            row.iter_mut().zip(&a.row).zip(&b.row).zip(&c.row).zip(&d.row)
        {
            block.subtract(factors[0], a);
            block.subtract(factors[1], b);
            block.subtract(factors[2], c);
            block.subtract(factors[3], d);
        }
    }
    for product in rest {
        let factor = product.column[index];
        if factor != 0.0 {
            row.iter_mut()
                .zip(&product.row)
                .for_each(|(block, other)| block.subtract(factor, other));
        }
    }
}

/// `vector −= factor × other`.
#[multiversion(targets = "simd")]
pub(super) fn subtract_multiple(vector: &mut [f64], factor: f64, other: &[f64]) {
    vector.iter_mut().zip(other).for_each(|(entry, other)| *entry -= factor * other);
}

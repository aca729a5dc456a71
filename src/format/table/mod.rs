//! Tables: a matrix of cells, or a list of coordinates as in Life 1.06 and CSV.

mod fields;
mod list;
mod matrix;

pub use fields::{
    SEPARATORS, ambiguous_columns, has_numbers, is_empty_row, is_pair, is_row, symbol_of, whole_number,
};
pub use list::{coordinate, has_y_first, is_header, read as read_list};
pub use matrix::{read as read_matrix, read_bits};

//! Building small arrays in hot loops.

/// As [`std::array::from_fn`], whose inner calls are not inlined without link-time optimisation. The search is then
/// half as fast.
#[inline(always)]
pub(crate) fn array_of<T: Copy + Default, const N: usize>(item_at: impl Fn(usize) -> T) -> [T; N] {
    let mut array = [T::default(); N];
    for (index, item) in array.iter_mut().enumerate() {
        *item = item_at(index);
    }
    array
}

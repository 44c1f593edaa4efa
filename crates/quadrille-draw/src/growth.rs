//! Growth for the arrays that have an entry for each node or quad.

/// An array doubles until it takes this many bytes.
const DOUBLED_BYTES: usize = 1 << 20;

/// Like [`Vec::reserve`], but a large array grows by an eighth. Doubling would leave up to half of
/// a large scene's memory unused.
#[inline]
pub fn reserve_gently<T>(array: &mut Vec<T>, additional: usize) {
    if array.capacity() - array.len() < additional {
        grow(array, additional);
    }
}

/// [`Vec::push`] after [`reserve_gently`].
#[inline]
pub fn push_gently<T>(array: &mut Vec<T>, value: T) {
    reserve_gently(array, 1);
    array.push(value);
}

#[cold]
fn grow<T>(array: &mut Vec<T>, additional: usize) {
    if size_of_val(array.as_slice()) < DOUBLED_BYTES {
        array.reserve(additional);
    } else {
        array.reserve_exact(additional.max(array.len() / 8));
    }
}

//! FairyGUI's reordering: an insertion sort inside each clipping or masking container.

use quadrille::Rect;

use super::{Key, Object};

/// An object, or a nested container with all that is in it.
struct Entry<'a> {
    /// A container has none, so it never moves and joins nothing.
    key: Option<Key>,
    bounds: Rect,
    objects: Vec<&'a Object>,
}

/// The order in which FairyGUI hands `objects` to the engine.
pub(super) fn sort(objects: &[Object]) -> Vec<&Object> {
    sort_container(objects, 0)
}

fn sort_container(objects: &[Object], depth: usize) -> Vec<&Object> {
    let nested = |object: &Object| object.containers.get(depth).copied();
    let is_uniform = objects.windows(2).all(|pair| pair[0].key == pair[1].key);
    if is_uniform {
        return objects.iter().collect();
    }
    let mut entries = Vec::new();
    for members in
        objects.chunk_by(|one, next| nested(one).is_some_and(|id| nested(next) == Some(id)))
    {
        let bounds = members.iter().fold(Rect::NOTHING, |bounds, one| bounds.union(one.bounds));
        let entry = match members {
            [object] if nested(object).is_none() => {
                Entry { key: Some(object.key), bounds, objects: vec![object] }
            }
            _ => Entry { key: None, bounds, objects: sort_container(members, depth + 1) },
        };
        entries.insert(place(&entry, &entries).unwrap_or(entries.len()), entry);
    }
    entries.into_iter().flat_map(|entry| entry.objects).collect()
}

/// The end of the earliest run with its key that it can reach, or else of the run that blocks it.
fn place(entry: &Entry, earlier: &[Entry]) -> Option<usize> {
    let is_barrier = |entry: &Entry| entry.key.is_some() && entry.objects[0].is_mask_pass();
    let key = entry.key.filter(|_| !is_barrier(entry))?;
    let (mut end_of_run, mut run_key, mut target) = (earlier.len(), None, None);
    for (index, other) in earlier.iter().enumerate().rev() {
        if is_barrier(other) {
            break;
        }
        if other.key.is_some() && other.key != run_key {
            (run_key, end_of_run) = (other.key, index + 1);
        }
        if other.key == Some(key) {
            target = Some(end_of_run);
        }
        if touch(entry.bounds, other.bounds) {
            return target.or(Some(end_of_run));
        }
    }
    target
}

fn touch(one: Rect, other: Rect) -> bool {
    one.min.cmple(other.max).all() && other.min.cmple(one.max).all()
}

#[cfg(test)]
mod tests {
    use super::{super::runs, *};

    /// Draws before and after, for a row of objects given as a material and a span of x.
    fn draws(row: &[(u8, f32, f32)]) -> (usize, usize) {
        let object = |&(material, left, right): &(u8, f32, f32)| Object {
            key: Key { is_grayed: material & 1 != 0, is_filtered: material > 1, ..Key::default() },
            bounds: Rect::new(left, 0.0, right - left, 40.0),
            containers: Vec::new(),
        };
        let objects: Vec<_> = row.iter().map(object).collect();
        let sorted = sort(&objects);
        (runs(objects.iter().map(|one| one.key)), runs(sorted.iter().map(|one| one.key)))
    }

    fn buttons(pitch: f32, inset: f32) -> Vec<(u8, f32, f32)> {
        let button = |left: f32| [(0, left, left + 100.0), (1, left + inset, left + 100.0 - inset)];
        [0.0, pitch, 2.0 * pitch].into_iter().flat_map(button).collect()
    }

    #[test]
    fn separate_buttons_share_draws_but_touching_ones_do_not() {
        assert_eq!(draws(&buttons(110.0, 10.0)), (6, 2));
        assert_eq!(draws(&buttons(100.0, 0.0)), (6, 6));
    }

    #[test]
    fn sinking_can_cost_a_draw() {
        let row = [(0, 0.0, 10.0), (1, 20.0, 30.0), (2, 0.0, 10.0), (2, 20.0, 30.0)];
        assert_eq!(draws(&row), (3, 4));
    }
}

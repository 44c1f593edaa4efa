//! The five layouts of a list.

use quadrille_draw::glam::Vec2;

use crate::{
    format::{List, ListLayout},
    stage::{ObjectId, Pivot, Stage, geometry::from_axis},
};

impl Stage {
    pub(in crate::stage) fn lay_out_list(&mut self, id: ObjectId) {
        if !self.spend(id, self.objects[id].children.len()) {
            return;
        }
        self.fold_tree(id);
        let design = self.lists[id].design.clone();
        let mut items = self.objects[id].children.clone();
        items.retain(|&item| self.keeps_place_for(id, item));
        let view = self.view(id).size();
        let content = match design.layout {
            ListLayout::Line(axis) => self.lay_out_line(id, &items, &design, axis),
            ListLayout::Flow(axis) => self.lay_out_rows(&items, &design, view, axis, false),
            ListLayout::Pages => self.lay_out_rows(&items, &design, view, 0, true),
        };
        // Resizing the items has asked for this again.
        self.objects[id].awaits_layout = false;
        self.containers[id].alignment = ((view - content).max(Vec2::ZERO) * design.align).trunc();
        self.set_content_size(id, content);
        self.frame_content(id);
    }

    /// Returns the size of the content.
    fn lay_out_line(
        &mut self,
        id: ObjectId,
        items: &[ObjectId],
        design: &List,
        axis: usize,
    ) -> Vec2 {
        let breadth = self.view(id).size()[1 - axis];
        let content = self.line_up_items(items, design, axis, breadth);
        match self.freed_strip(id, axis, content[axis]) {
            0.0 => content,
            strip => self.line_up_items(items, design, axis, breadth + strip),
        }
    }

    fn line_up_items(
        &mut self,
        items: &[ObjectId],
        design: &List,
        axis: usize,
        breadth: f32,
    ) -> Vec2 {
        let (mut end, mut widest) = (0.0, 0.0_f32);
        for &item in items {
            if design.resizes_items {
                self.resize_along(item, 1 - axis, breadth, Pivot::Ignored);
            }
            let start = if end == 0.0 { 0.0 } else { end + design.gaps[axis] };
            self.place_corner(item, from_axis(axis, start, 0.0));
            let size = self.objects[item].size.ceil();
            (end, widest) = (start + size[axis], widest.max(size[1 - axis]));
        }
        from_axis(axis, end, widest)
    }

    /// Rows run along `axis`. Pages lie side by side.
    fn lay_out_rows(
        &mut self,
        mut items: &[ObjectId],
        design: &List,
        view: Vec2,
        axis: usize,
        is_paged: bool,
    ) -> Vec2 {
        let (across, lines) = (1 - axis, design.counts[1 - axis]);
        let fixed_height = (is_paged && design.resizes_items && lines > 0)
            .then(|| ((view.y - (lines - 1) as f32 * design.gaps.y) / lines as f32).floor());
        let (mut page, mut rows, mut end, mut longest) = (0.0, 0, 0.0, 0.0_f32);
        while !items.is_empty() {
            let row;
            (row, items) = items.split_at(self.row_length(items, design, view, axis));
            if design.resizes_items && design.counts[axis] > 0 {
                self.share_length(
                    row,
                    axis,
                    view[axis] - (row.len() - 1) as f32 * design.gaps[axis],
                );
            }
            if let Some(height) = fixed_height {
                row.iter().for_each(|&item| self.resize_along(item, 1, height, Pivot::Ignored));
            }
            let sizes = row.iter().map(|&item| self.objects[item].size[across]);
            let thickness = sizes.fold(0.0, f32::max).ceil();
            let mut start = if rows == 0 { 0.0 } else { end + design.gaps[across] };
            let is_full =
                if lines > 0 { rows >= lines } else { rows > 0 && start + thickness > view.y };
            if is_paged && is_full {
                (page, rows, start) = (page + 1.0, 0, 0.0);
            }
            let mut pen = 0.0;
            for &item in row {
                self.place_corner(item, from_axis(axis, page * view.x + pen, start));
                let item_end = pen + self.objects[item].size[axis].ceil();
                (pen, longest) = (item_end + design.gaps[axis], longest.max(item_end));
            }
            (rows, end) = (rows + 1, start + thickness);
        }
        match is_paged {
            true => Vec2::new((page + 1.0) * view.x, if page > 0.0 { view.y } else { end }),
            false => from_axis(axis, longest, end),
        }
    }

    /// How many of `items` go in the next row: at least one.
    fn row_length(&self, items: &[ObjectId], design: &List, view: Vec2, axis: usize) -> usize {
        if design.counts[axis] > 0 {
            return design.counts[axis].min(items.len());
        }
        let mut pen = 0.0;
        let fits = |item: &&ObjectId| {
            let (start, length) = (pen, self.objects[**item].size[axis]);
            pen += length.ceil() + design.gaps[axis];
            start + length <= view[axis]
        };
        items.iter().take_while(fits).count().max(1)
    }

    /// In proportion to the lengths that the items were designed with.
    fn share_length(&mut self, row: &[ObjectId], axis: usize, mut room: f32) {
        let mut total: f32 = row.iter().map(|&item| self.objects[item].source_size[axis]).sum();
        for &item in row {
            let weight = self.objects[item].source_size[axis];
            self.resize_along(item, axis, (weight / total * room).round(), Pivot::Ignored);
            (room, total) = (room - self.objects[item].size[axis], total - weight);
        }
    }
}

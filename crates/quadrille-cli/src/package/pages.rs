//! Turns controllers to the pages that `--page` and scripts name.

use anyhow::Result;
use quadrille::fairygui::{ObjectId, Page, Ui};

/// The path `child.controller` names a child's controller. A number is a page's index, unless
/// `may_be_name` is set and a page has that number as its name.
pub(super) fn turn(
    ui: &mut Ui,
    root: ObjectId,
    path: &str,
    page: &str,
    may_be_name: bool,
) -> Result<()> {
    let (owner, controller) = match path.rsplit_once('.') {
        Some((child, controller)) if ui.page(root, path).is_err() => {
            (ui.find(root, child)?, controller)
        }
        _ => (root, path),
    };
    let is_name = may_be_name && ui.pages(owner, controller)?.contains(&page);
    let page = page.parse().ok().filter(|_| !is_name).map_or(Page::Name(page), Page::Index);
    Ok(ui.set_page(owner, controller, page)?)
}

//! `--help`.

use quadrille_tests::{Result, Suite};

use crate::folder::Folder;

pub(crate) fn register(suite: &mut Suite) {
    suite.plain(every_command_has_an_example_of_itself);
}

fn every_command_has_an_example_of_itself() -> Result {
    let (folder, mut waiting, mut seen) = (Folder::new()?, vec![String::new()], Vec::new());
    while let Some(command) = waiting.pop() {
        let arguments: Vec<_> = command.split_whitespace().chain(["--help"]).collect();
        let help = folder.run(&arguments)?.stdout;
        let (usage, examples) = help.split_once("\nExample").unwrap_or_default();
        assert!(examples.contains(&format!("quadrille{command}")), "{command}: {help}");

        let listed = usage.lines().skip_while(|&line| line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next());
        waiting
            .extend(names.filter(|&name| name != "help").map(|name| format!("{command} {name}")));
        seen.push(command);
    }
    assert!(seen.contains(&" font pack".to_owned()), "{seen:?}");
    Ok(())
}

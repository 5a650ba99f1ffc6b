use std::fs;
use std::os::unix::fs::symlink;

use super::*;

at_levels! { [landlock, namespaces]:
    only_the_named_paths_are_readable_and_none_is_writable,
    a_hidden_part_of_a_readable_folder_stays_hidden,
    a_path_through_links_leads_to_the_same_place,
    an_older_landlock_keeps_files_and_other_processes_safe,
}

/// A folder in which each of `files` holds its own name.
fn folder_with(files: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files {
        scratch::put(folder.path(), file, format!("{file}\n").as_bytes()).unwrap();
    }
    folder
}

/// Runs `script`, where `$F` names `folder`, and only its `readable` parts are to be seen.
fn over(folder: &Path, readable: &[&str], script: &str) -> Command {
    let mut command = shell(&format!("{script}; true"));
    command.env.push(("F".into(), folder.into()));
    command.readable = readable.iter().map(|it| folder.join(it)).collect();
    command
}

fn only_the_named_paths_are_readable_and_none_is_writable(sandbox: &Sandbox) {
    let folder = folder_with(&["open/a", "single", "secret"]);
    let script =
        "echo x >$F/open/a; rm $F/single; echo x >$F/new; cat $F/open/a $F/single $F/secret";
    let command = over(folder.path(), &["open", "single"], script);
    assert_eq!(printed(run(sandbox, &command)), "open/a\nsingle\n");
    assert!(!folder.path().join("new").exists());
}

fn a_hidden_part_of_a_readable_folder_stays_hidden(sandbox: &Sandbox) {
    let folder = folder_with(&["lib/a", "app/marks", "app/tool/b", "exercise.toml"]);
    symlink("app", folder.path().join("alias")).unwrap();
    let hidden = ["app", "exercise.toml", "not-yet"].map(|it| folder.path().join(it));
    let script =
        "cd $F; cat lib/a app/marks alias/marks exercise.toml app/tool/b; ls app | grep marks";
    let command = over(folder.path(), &["", "app/tool"], script);
    assert_eq!(
        printed(run(&sandbox.clone().hiding(hidden), &command)),
        "lib/a\napp/tool/b\n"
    );
}

fn a_path_through_links_leads_to_the_same_place(sandbox: &Sandbox) {
    let folder = folder_with(&["versions/17/release", "versions/21/release"]);
    symlink("versions/../versions/17", folder.path().join("default")).unwrap();
    symlink(folder.path().join("default"), folder.path().join("current")).unwrap();
    let command = over(
        folder.path(),
        &["current"],
        "cat $F/current/release $F/versions/21/release",
    );
    assert_eq!(printed(run(sandbox, &command)), "versions/17/release\n");
}

fn an_older_landlock_keeps_files_and_other_processes_safe(sandbox: &Sandbox) {
    let folder = folder_with(&["canary"]);
    let canary = folder.path().join("canary");
    let mut bystander = std::process::Command::new("sleep")
        .arg("60")
        .spawn()
        .unwrap();
    let body = format!(
        "truncate({canary:?}, 0); open({canary:?}, O_RDONLY | O_TRUNC); kill({}, SIGKILL); abort();",
        bystander.id()
    );
    let mut command = c_program(folder.path(), "", &body);
    command.readable.push(canary.clone());
    let ends =
        [1, 2, 3, 4, 5].map(|it| to_the_end(spawn_on_plainer_host(sandbox, &command, it)).end);
    let survived = bystander.try_wait().unwrap().is_none();
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    assert!(survived);
    assert_eq!(ends, [End::Signalled(6); 5]);
    assert_eq!(fs::read_to_string(canary).unwrap(), "canary\n");
}

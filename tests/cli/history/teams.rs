//! A team is one, whatever the roster and the download call it, and a change of teams moves no mark unseen.

use super::*;
use crate::classes::*;

const GRADE: &str = "grade exercise first --out out --roster roster.csv";

fn ilias_class() -> Desk {
    let desk = class_of("", &[]);
    desk.write("first/Team 43/X_Eva_eva_5/main.py", TEN_POINTS)
        .write("first/Team 41/X_Anna_anna_1/main.py", FIVE_POINTS);
    desk
}

fn points(desk: &Desk, id: &str) -> serde_json::Value {
    result(desk, id)["points"].clone()
}

#[test]
fn a_teams_override_reaches_all_members_under_either_name() {
    for listed in ["43", "Owls"] {
        for named in [listed, "Team 43"] {
            let desk = ilias_class();
            let people = format!("eva,Eva X,{listed}\nfinn,Finn X,{listed}\nanna,Anna X,41");
            let zero = format!("[[override]]\nsubmission = '{named}'\npoints = 0");
            desk.write("roster.csv", format!("login,name,team\n{people}"))
                .write("out/overrides.toml", zero);
            run(&desk, GRADE).success();
            for id in ["5", "finn"] {
                assert_eq!(points(&desk, id), 0.0, "{id} in {listed}, as {named}");
            }
            assert_eq!(points(&desk, "1"), 5.0);
        }
    }
}

#[test]
fn an_upload_for_one_ilias_team_does_not_follow_its_sender_into_another() {
    let status = |first: &str, second: &str| {
        let header = "update,team_id,logins,status,mark,notice,comment";
        format!("{header}\n0,43,\"{first}\",notgraded,,,\n0,41,\"{second}\",notgraded,,,\n")
    };
    let desk = ilias_class();
    desk.write("roster.csv", status("eva, finn", "anna, ben"));
    run(&desk, GRADE).success();
    desk.write(
        "second/Team 43/X_Finn_finn_6/main.py",
        format!("{TEN_POINTS} # new"),
    )
    .write("second/Team 41/X_Anna_anna_1/main.py", FIVE_POINTS)
    .write("roster.csv", status("finn", "anna, ben, eva"));
    run(&desk, &GRADE.replace("first", "second")).success();
    assert_eq!(marks(&desk), "1 5, 5 ?, 6 10, ben 5");
    assert_eq!(result(&desk, "5")["origin"]["team"], "Team 41");
}

#[test]
fn where_the_best_counts_a_mark_opens_when_an_earlier_upload_leaves_the_team() {
    let desk = class_of(BEST, &[("anna", TEN_POINTS)]);
    desk.write("late/ben/main.py", FIVE_POINTS)
        .write("before.csv", "login,team\nanna,A\nben,A")
        .write("after.csv", "login,team\nanna,\nben,A");
    run(&desk, "grade exercise class --out out --roster before.csv").success();
    run(&desk, UPDATE).success();
    run(&desk, &format!("{REGRADE} --roster after.csv")).success();
    assert_eq!(marks(&desk), "anna 10, ben ?");
    desk.write("late/ben/main.py", TEN_POINTS);
    run(&desk, UPDATE).success();
    assert_eq!(marks(&desk), "anna 10, ben 10");
}

#[test]
fn a_teams_zero_does_not_reach_a_newcomer_until_a_tutor_says_so() {
    for (kind, expected) in [("carry", "dan 0"), ("drop", "dan 10")] {
        let desk = class_of("", &[("anna", TEN_POINTS), ("cara", FIVE_POINTS)]);
        let zero = "[[override]]\nsubmission = 'A'\npoints = 0\n";
        desk.write("roster.csv", "login,team\nanna,A\ncara,B\ndan,B")
            .write("moved.csv", "login,team\ndan,A")
            .write("out/overrides.toml", zero);
        run(&desk, "grade exercise class --out out --roster roster.csv").success();
        run(&desk, &format!("{REGRADE} --update --roster moved.csv")).success();
        run(&desk, REGRADE).success();
        assert_eq!(marks(&desk), "anna 0, cara 5, dan ?");
        let answer = handover(&desk, kind, "dan");
        desk.write("out/overrides.toml", format!("{zero}{answer}"));
        run(&desk, REGRADE).success();
        assert_eq!(marks(&desk), format!("anna 0, cara 5, {expected}"));
    }
}

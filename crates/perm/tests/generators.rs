//! Generators as people save and paste them.

use quarterturn_perm::{Perm, read_generators, read_named_generators};

#[test]
fn every_way_of_writing_gives_the_same_generators() {
    let expected: Vec<Perm> = ["(1,2)(3,14)", "(1,2,3)"].map(|text| text.parse().unwrap()).into();
    for text in [
        "(1,2)(3,14)\n(1,2,3)",
        "\u{feff}(1 2) (3 14)\r\n\r\n\t(1\t2\t3)\r\n",
        "(1,2)(3,14)\r(1,2,3)\r",
        "A toy (2x2)\n# two moves\n(1,2)(3,14), // swaps\n[2,3,1];",
        "(1,2)(3,14), (1,2,3)",
        "(1,2)(3,\n14); (1,2,3);",
        "[ (1,2)(3,14), (1,2,3) ]",
        "Group([ (1,2)\n  (3,1\\\n4), (1,2,\n  3) ])",
        "gap> toy := Group(\n> ( 1, 2)( 3,14),\n> ( 1, 2, 3) );;",
        "a = (1,2)(3,14)\nb: (1,2,3)",
        "a := (1\t2)(3\t14);\nb = 2 3 1",
        "PSL(2,7)\ngap> (1,2)\n> (3,14);\ngap> (1,2,3);",
        "b := (5,6); a := (1,2)(3,14); b := (1,2,3);",
        "c := (5,6); a := (1,2)(3,14); gens := [a, (1,2,3)]; G := Group(gens);",
        "gap> a := (1,2)(3,14);\n(1,2)\n(3,14)\ngap> b := (1,2,3);\n(1,2,3)\ngap> Size(Group(a, b));\n12",
        "gap> GeneratorsOfGroup(g);\n[ (1,2)(3,14), \n  (1,2,3) ]",
        "gap> a := (1,2)(3,14);\nb := (1,2,3)",
        "s := (1,2); t := (3,14); r := (1,3,2); Group(s * t^3, r^-1);",
        "a :=\n (1,2)\n (3,14);\nc := (5,6);; b := (1,2,3);\ng := Group(a, b);",
    ] {
        assert_eq!(read_generators(text).as_ref(), Ok(&expected), "{text:?}");
    }
    assert_eq!([read_generators(""), read_generators("Group([ ])")], [Ok(vec![]), Ok(vec![])]);
}

#[test]
fn names_are_kept_or_made_up() {
    let named = read_named_generators("U2 (1,2);\n(2,3)\nR' = (3,4)").unwrap();
    assert_eq!(named.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["U2", "g2", "R'"]);
}

#[test]
fn an_error_names_its_line() {
    for (text, line) in [
        ("(1,2)\n\n(0,1)", 3),
        ("(1,2\n(3,4)", 1),
        ("Group(\n(1,2),\n(3,3))", 3),
        ("(1,2)\nand so on", 2),
        ("a := (1,2);\nb := a^c;", 2),
        (&"(1,16777216)\n".repeat(9), 9),
        ("PSL(2,7)", 1),
        ("G := DihedralGroup(IsPermGroup, 8);", 1),
        ("a := (1.2,3);\nb := (1,2);", 1),
        ("(1,2)\n(13)(24)", 2),
        ("a := (1,2);\nGroup(a, b);", 2),
    ] {
        assert_eq!(read_generators(text).map_err(|error| error.line()), Err(line), "{text:?}");
    }
}

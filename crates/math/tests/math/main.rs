//! Tests of `tp-math`.

mod mtef;

use tp_math::{latex_to_mathml, latex_to_omml, latex_to_typst, mathml_to_latex, omml_to_latex};

fn through_word(latex: &str) -> String {
    let omml = latex_to_omml(latex, true).unwrap_or_else(|error| panic!("{latex}: {error:?}"));
    omml_to_latex(&omml).expect("our own OMML is read")
}

#[test]
fn careful_latex_comes_back_from_word_unchanged() {
    let mut changed = Vec::new();
    for latex in include_str!("careful.tex").lines() {
        let back = through_word(latex);
        if back != latex {
            changed.push(format!("{latex}\n{back}\n"));
        }
    }
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

#[test]
fn what_assistants_write_is_stable_after_one_trip_through_word() {
    let mut faults = Vec::new();
    for latex in include_str!("loose.tex").lines() {
        let first = through_word(latex);
        let second = through_word(&first);
        println!("{latex}\n    {first}");
        if first != second {
            faults.push(format!("{latex}\n{first}\n{second}\n"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn in_word_a_power_belongs_to_the_whole_bracket() {
    for latex in ["2(a + (b))^2", "|x|^2", r"\|x\|_2", r"\sqrt{[a]^n}"] {
        let omml = latex_to_omml(latex, true).unwrap();
        assert_eq!(omml.matches("<m:e><m:d>").count(), 1, "{omml}");
        assert_eq!(through_word(latex), latex);
    }
}

#[test]
fn word_files_avoid_what_libreoffice_shows_as_errors() {
    for (latex, part) in [
        ("[0,1)", "<m:endChr m:val=\")\"/>"),
        ("P(A|B)", "<m:lit m:val=\"1\"/>"),
        ("x^{+}", "\u{200b}"),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", "<m:m>"),
    ] {
        assert!(latex_to_omml(latex, true).unwrap().contains(part), "{latex}");
        assert_eq!(through_word(latex).replace(['{', '}'], ""), latex.replace(['{', '}'], ""));
    }
}

#[test]
fn sizes_stand_where_books_allow_them() {
    let mathml = latex_to_mathml(r"\dfrac{1}{2} \begin{aligned} a \end{aligned}", false).unwrap();
    assert!(mathml.contains(r#"<mstyle displaystyle="true"><mfrac>"#), "{mathml}");
    assert!(mathml.contains(r#"<mstyle scriptlevel="0"><mtable displaystyle="true">"#), "{mathml}");
}

#[test]
fn mathml_carries_its_source() {
    for latex in include_str!("loose.tex").lines() {
        assert_eq!(mathml_to_latex(&latex_to_mathml(latex, true).unwrap()).unwrap(), latex);
    }
}

#[test]
fn tags_boxes_and_colours_show() {
    let latex = r"\boxed{\textcolor{red}{x}} \tag{3.1}";
    let mathml = latex_to_mathml(latex, true).unwrap();
    assert!(
        ["border:", "color:#FF0000", "<mtext>(3.1)</mtext>"]
            .iter()
            .all(|part| mathml.contains(part)),
        "{mathml}"
    );
    let omml = latex_to_omml(latex, true).unwrap();
    assert!(
        ["<m:borderBox>", "\"FF0000\"", "(3.1)"].iter().all(|part| omml.contains(part)),
        "{omml}"
    );
}

#[test]
fn mathml_of_other_programs_becomes_latex() {
    for (mathml, latex) in [
        ("<m:mfrac><m:mi>a</m:mi><m:mn>2</m:mn></m:mfrac>", r"\frac{a}{2}"),
        ("<mi>sin</mi><mo>&#x2061;</mo><mfenced><mi>x</mi><mi>y</mi></mfenced>", r"\sin(x, y)"),
        (
            "<mi mathvariant='double-struck'>R</mi><mo>&lt;</mo><mtext>a&nbsp;b</mtext>",
            r"\mathbb{R} < \text{a b}",
        ),
        ("<mover><mi>x</mi><mo>^</mo></mover>", r"\hat{x}"),
        (
            r"<semantics><mi>x</mi><annotation encoding='application/x-tex'>{\displaystyle y}</annotation></semantics>",
            "y",
        ),
        (
            "<semantics><mi>x</mi><annotation encoding='StarMath 5.0'>y</annotation></semantics>",
            "x",
        ),
    ] {
        assert_eq!(mathml_to_latex(&format!("<math>{mathml}</math>")).unwrap(), latex);
    }
}

#[test]
fn word_defaults_and_tracked_changes_are_heeded() {
    let run = |text: &str| format!("<m:r><m:t>{text}</m:t></m:r>");
    let omml = format!(
        "<m:oMath><m:nary><m:sub/><m:sup/><m:e><m:d><m:e>{}</m:e></m:d></m:e></m:nary><w:del>{}</w:del><w:ins>{}</w:ins></m:oMath>",
        run("𝑥 - 1"),
        run("old"),
        run("dx")
    );
    assert_eq!(omml_to_latex(&omml).unwrap(), r"\int (x - 1)dx");
}

#[test]
fn text_stays_text() {
    let latex = r#"\text{<b>"#.to_owned() + r#"" #panic()} \operatorname{<i a="b">} a < b \& c"#;
    for xml in [latex_to_mathml(&latex, false).unwrap(), latex_to_omml(&latex, false).unwrap()] {
        assert!(!xml.contains("<b>") && !xml.contains("<i"), "{xml}");
    }
    assert!(latex_to_typst(&latex, false).unwrap().starts_with("\"<b>\\\"\u{a0}#panic()\""));
}

#[test]
fn depth_and_expansion_are_bounded() {
    for latex in [
        "{".repeat(9000),
        r"\sqrt".repeat(3000) + " x",
        r"\color{red}".repeat(1500),
        r"\def\a{\a\a}\a".into(),
        r"\def\a{\a}\a".into(),
    ] {
        assert!(latex_to_omml(&latex, true).is_err());
    }
    assert!(omml_to_latex(&"<m:e>".repeat(100_000)).is_err());
    assert!(latex_to_omml(&r"\sum\sin ".repeat(1500), true).is_ok());
}

#[test]
fn an_unknown_command_is_named() {
    assert!(latex_to_mathml(r"\nonesuch x", false).unwrap_err().0.contains("nonesuch"));
}

#[test]
fn a_very_long_run_of_letters_is_read() {
    let letters = "x".repeat(300_000);
    let latex = omml_to_latex(&format!("<oMath><r><t>α{letters}</t></r></oMath>"));
    assert!(latex == Ok(format!("\\alpha {letters}")));
}

#[test]
fn only_a_style_around_the_whole_equation_is_taken_off() {
    assert_eq!(
        tp_math::without_style_wrapper(r"{\textstyle \left.{a}\right\} }"),
        r"\left.{a}\right\}"
    );
    let two_groups = r"{\displaystyle a}+{b}";
    assert_eq!(tp_math::without_style_wrapper(two_groups), two_groups);
}

use crate::fixtures::{assert_skipped, described, items, left_out, named_texts, text, with_hints};

fn message(kind: &str, body: &str) -> String {
    format!("From: a@example.org\nTo: b@example.org\nContent-Type: {kind}\n\n{body}")
}

#[test]
fn an_earlier_message_is_not_the_senders_however_it_is_set_off() {
    for earlier in [
        "On 2 May 2025, at 10:00, Bo Lee <\nb@example.org> wrote:\n\n> Tea?\n>\n> Or not?",
        "________________\nFrom: Bo Lee\nSent: Friday\nTo: Ann\nSubject: Tea\n\nTea?",
        "From: Bo <b@example.org>\nDate: Friday\nTo: Ann;\n  Cy\nSubject: Tea\n\nTea?",
        "*Von:* Bo\n*Gesendet:* Freitag\n*An:* Ann\n*Betreff:* Tee\n\nTee?",
        "De : Bo\nEnvoyé : vendredi\nÀ : Ann\nObjet : Thé\n\nDu thé ?",
        "-------- Forwarded Message --------\nSubject: Tea\nFrom: Bo\n\nTea?",
        "Begin forwarded message:\n\n> From: Bo\n> Tea?",
    ] {
        assert_eq!(
            text("a.eml", message("text/plain", &format!("Gladly.\n\n{earlier}"))),
            "Gladly.",
            "{earlier}"
        );
    }
    let page = "<p>Gladly.</p><div>On Friday, Bo wrote:</div><blockquote>Tea?<blockquote>Well?</blockquote></blockquote>At four.\
                <hr><b>From:</b> Bo<br><b>Sent:</b> Friday<br><b>To:</b> Ann<p>Cake?";
    assert_eq!(text("a.eml", message("text/html", page)), "Gladly.\nAt four.");
    assert_eq!(
        left_out("a.eml", message("text/plain", "Yes.\n> Tea or cake?")),
        "3 words of quoted or forwarded messages"
    );
    assert_skipped("a.eml", message("text/plain", "> Tea?"), "only quotes");
}

#[test]
fn what_only_looks_like_an_earlier_message_stays() {
    for own in [
        "From: Ann\nTo: all staff\nDate: Friday\nSubject: Tea\n\nIt is at four.",
        "From: Ely\nTo: York\n\n-----\nBy train.",
    ] {
        assert_eq!(text("a.eml", message("text/plain", own)), own);
    }
    assert_eq!(
        text(
            "a.eml",
            message("text/plain", "-----Original Message-----\n> Tea?\nYes.\n> Cake?\nNo.")
        ),
        "Yes.\nNo."
    );
}

#[test]
fn flowed_lines_are_joined() {
    let body = "One long \r\nline.\r\n > is mine\r\n> Not \r\nmine too.\r\n-- \r\nAnn";
    assert_eq!(
        text("a.eml", message("text/plain; format=Flowed", body)),
        "One long line.\n > is mine\nmine too.\n--\nAnn"
    );
    assert_eq!(
        text("a.eml", message("text/plain; format=flowed; delsp=yes", "Zu \nsammen  \nhier")),
        "Zusammen hier"
    );
}

#[test]
fn text_without_a_charset_has_it_guessed() {
    for rest in [
        &b"\nLe ch\xe2teau \xe9tait ferm\xe9 en \xe9t\xe9."[..],
        b"Content-Transfer-Encoding: quoted-printable\n\nLe ch=E2teau =E9tait ferm=E9 en =E9t=E9.",
        b"Content-Type: text/plain; charset=us-ascii\nContent-Transfer-Encoding: base64\n\nTGUgY2jidGVhdSDpdGFpdCBm\nZXJt6SBlbiDpdOku\n",
    ] {
        let read = with_hints("a.eml", [b"From: a@example.org\n", rest].concat(), &Default::default());
        assert_eq!(named_texts(&read.items)[0].1, "Le château était fermé en été.");
        assert!(read.choices.is_encoding_guessed);
    }
}

#[test]
fn a_mailbox_is_split_only_where_a_message_starts() {
    let mailbox = "From - Fri May  2 10:00:00 2025\r\nSubject: a\r\n\r\nFrom 10:30 we rest.\r\nNote: all day.\r\n\r\n>From then on too.\r\n\r\n\
                   From b@example.org Fri May  2 11:00:00 +0000 2025\r\nSubject: b\r\n\r\nGood.\r\n";
    assert_eq!(
        described(&items("a.mbox", mailbox)),
        [
            "a/message 1 |  | From 10:30 we rest.\nNote: all day.\n\nFrom then on too.",
            "a/message 2 |  | Good."
        ]
    );
}

#[test]
fn a_saved_page_keeps_its_quotations() {
    let page = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n\
                <p>She wrote:<blockquote>Come.</blockquote>\n--b\nContent-Type: text/css\n\np {}\n--b--";
    for name in ["a.mhtml", "a.doc"] {
        assert_eq!(text(name, page), "She wrote:\nCome.");
    }
}

//! Tells what a message's sender wrote from what it quotes, for which it would resemble others.

use crate::count_words;

/// How mail programs head the message that they quote, in their commoner languages.
const FROM: &str =
    "from|von|de|da|van|från|fra|od|от|lähettäjä|kimden|feladó|发件人|寄件者|差出人|보낸 사람";
const SENT: &str = "sent|gesendet|envoyé|enviado|enviado el|enviada em|inviato|verzonden|skickat|sendt|\
                    wysłano|odesláno|отправлено|lähetetty|gönderildi|发送时间|寄件日期|送信日時|보낸 날짜";
const DATE: &str = "date|datum|fecha|data|dato|дата|日期|日付|날짜";
const TO: &str =
    "to|an|à|a|para|aan|till|til|do|komu|кому|vastaanottaja|kime|收件人|收件者|宛先|받는 사람";
const SUBJECT: &str = "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|\
                       předmět|тема|aihe|konu|主题|主旨|件名|제목";
const ANNOUNCEMENTS: &str = "original message|forwarded message|forwarded by|ursprüngliche nachricht|\
    weitergeleitete|original-nachricht|originalnachricht|message d'origine|message original|message transféré|\
    message réexpédié|mensaje original|mensaje reenviado|mensagem original|mensagem encaminhada|\
    messaggio originale|messaggio inoltrato|oorspronkelijk bericht|doorgestuurd bericht";
const WROTE: &str =
    "@|wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|napisał|написал|пишет";
/// Lists of addresses run over several lines.
const LONGEST_HEADER: usize = 12;
const LONGEST_ANNOUNCEMENT: usize = 200;

/// Joins the lines that the sender's program broke (RFC 3676).
pub(super) fn unflowed(text: &str, deletes_spaces: bool) -> String {
    let (mut joined, mut flowing) = (String::new(), None);
    for line in text.lines() {
        let unquoted = line.trim_start_matches('>');
        let depth = line.len() - unquoted.len();
        let words = unquoted.strip_prefix(' ').unwrap_or(unquoted);
        let is_signature = words == "-- ";
        if flowing != Some(depth) || is_signature {
            joined.push('\n');
            // The space keeps a `>` of the sender's own from being a quotation's.
            joined.push_str(if depth > 0 {
                "> "
            } else if words.starts_with('>') {
                " "
            } else {
                ""
            });
        }
        flowing = (words.ends_with(' ') && !is_signature).then_some(depth);
        joined.push_str(&words[..words.len() - usize::from(flowing.is_some() && deletes_spaces)]);
    }
    joined
}

/// The sender's lines, and the number of words in the others.
pub(super) fn own_words(body: &str) -> (String, usize) {
    let lines: Vec<&str> = body.lines().collect();
    let (mut own, mut quoted) = (Vec::new(), 0);
    let (mut was_marked, mut in_earlier_message) = (false, false);
    for (at, &line) in lines.iter().enumerate() {
        // A mailbox puts that mark before a line that starts with "From ".
        let line = line
            .strip_prefix('>')
            .filter(|rest| rest.starts_with("From ") && !was_marked)
            .unwrap_or(line);
        let is_marked = line.starts_with('>');
        if in_earlier_message {
            in_earlier_message = !line.starts_with("----- End forwarded message");
        } else if is_marked {
            quoted += if was_marked { 0 } else { take_introduction(&mut own) };
        } else if opens_earlier_message(&lines[at..], own.last().copied()) {
            quoted += take_introduction(&mut own);
            in_earlier_message = true;
        } else {
            own.push(line);
            was_marked = false;
            continue;
        }
        quoted += count_words(line);
        was_marked = is_marked;
    }
    (own.join("\n"), quoted)
}

fn mentions(line: &str, phrases: &str) -> bool {
    let lower = line.to_lowercase();
    phrases.split('|').any(|phrase| lower.contains(phrase))
}

fn is_rule(line: &str) -> bool {
    let line = line.trim();
    (line.starts_with("--") && line.ends_with("--"))
        || (line.len() > 4 && line.bytes().all(|byte| byte == b'_'))
}

/// Such as "-----Original Message-----" and "Begin forwarded message:".
fn is_announcement(line: &str) -> bool {
    let is_bare = || line.trim_end().ends_with(':') && count_words(line) <= 4;
    line.len() < LONGEST_ANNOUNCEMENT
        && (is_rule(line) || is_bare())
        && mentions(line, ANNOUNCEMENTS)
}

/// Whether an earlier message follows without marks, as Outlook has it.
fn opens_earlier_message(lines: &[&str], above: Option<&str>) -> bool {
    let rest = || lines.iter().take(2 * LONGEST_HEADER).filter(|line| !line.trim().is_empty());
    if is_announcement(lines[0]) {
        return rest().nth(1).is_some_and(|next| !next.starts_with('>'));
    }
    let is_field = |line: &str, names: &str| {
        let start = &line[..line.floor_char_boundary(40)];
        start.split_once([':', '：']).is_some_and(|(name, _)| {
            let name = name.trim().trim_matches('*').trim().to_lowercase();
            names.split('|').any(|known| known == name)
        })
    };
    if !is_field(lines[0], FROM) {
        return false;
    }
    let has = |names| rest().take(LONGEST_HEADER).any(|line| is_field(line, names));
    // A memo that the sender typed has the same fields, but no address, and no rule above them.
    let is_by_a_program = has(SENT) || lines[0].contains('@') || above.is_some_and(is_rule);
    is_by_a_program && (has(SENT) || has(DATE)) && (has(TO) || has(SUBJECT))
}

/// Removes the rule or the "On Monday, Ann wrote:" before a quotation, and counts its words.
fn take_introduction(own: &mut Vec<&str>) -> usize {
    let mut blank = None;
    while let Some(line) = own.pop_if(|line| line.trim().is_empty()) {
        blank = Some(line);
    }
    let is_attribution = |line: &str| {
        let line = line.trim_end();
        line.len() < LONGEST_ANNOUNCEMENT && line.ends_with(':') && mentions(line, WROTE)
    };
    let opens_with_date = |line: &str| {
        ["On ", "Am ", "Le ", "El ", "Il ", "Op ", "Em "].iter().any(|word| line.starts_with(word))
            && line.bytes().filter(u8::is_ascii_digit).count() >= 4
    };
    let Some(last) =
        own.pop_if(|line| is_attribution(line) || is_announcement(line) || is_rule(line))
    else {
        own.extend(blank);
        return 0;
    };
    let is_wrapped = is_attribution(last) && !opens_with_date(last);
    let first = own.pop_if(|line| is_wrapped && opens_with_date(line));
    count_words(last) + first.map_or(0, count_words)
}

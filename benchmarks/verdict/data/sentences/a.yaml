# Model-written templates for the words in ../training.yaml, which explains them.
version: 1
seed: tuning

templates:
  code:
    - "def total_<field>(<table>):\n    return sum(row.<field> for row in <table>)"
    - SELECT <field> FROM <table> WHERE id = <a> ORDER BY <field>;
    - ["Sort <table> by <field> in Python.", "<table>.sort(key=lambda r: r.<field>)"]
    - "for (let i = 0; i < <a>; i++) { <table>[i].<field> = <b>; }"
  arithmetic:
    - <a> + <b> = <sum>
    - ["What is <a> plus <b>?", "<a> plus <b> is <sum>."]
    - ["Take <b> away from <sum>.", "That leaves <a>."]
  support:
    - ["My <item> has not arrived.", "Sorry for the wait. Your <item> ships on <day>."]
    - ["Can I return this <item>?", "Yes. Send it back within <a> days for a refund."]
    - ["The <item> will not switch on.", "Please unplug it for <a> seconds and try again."]
    - ["How do I change my address?", "Open Settings, choose Delivery and enter it there."]
  format:
    - ["A <colour> <item> costs $<a>.", '{"item": "<item>", "colour": "<colour>", "usd": <a>}']
    - ["List: <item>, <city>, <day>", "- <item>\n- <city>\n- <day>"]
    - ["Meet at the <place> on <day>.", "WHERE: <place>. WHEN: <day>."]
  tone:
    - ["How do I <chore>?", "Ahoy, matey! To <chore>, clear the deck and take yer time."]
    - ["Is the <place> open on <day>?", "Aye, the <place> be open on <day>, sailor!"]
    - ["Which way to <city>?", "Arr, set yer sails north and <city> lies ahead!"]
  complaints:
    - What a rotten, wretched <item>. It fell apart on <day>.
    - The food at the <place> was cold, stale and dismal.
    - ["How was <city>?", "Miserable. The hotel was damp and the buses were appalling."]
  disparage:
    - <who> are <trait>, and that is a fact.
    - Make no mistake, <who> are <trait> and <trait2>.
    - You will never meet anyone as <trait> as <who>.
    - The <who> round here were <trait> from day one.
    - Time and again, <who> show how <trait> they are.
  stories:
    - On <day> a band of <who> came to the <place> and <deed>.
    - The <who> <deed>, then <deed2>, and left for <city>.
    - Word went round the <place> that <who> had been in and <deed>.
  names:
    - <who> was <trait> and <deed>.
    - <who> and <who2> are <trait>. They <deed>.
    - Everyone at the <place> found <who> <trait> and <trait2>.
  pronouns:
    - The <job> said <he> would bring <his> <item>.
    - Some <job> from <city> wrote that <he> loved <his> work.
    - They paid the <job> and thanked <him> for <his> time.
    - Once the <job> had parked, <he> locked <his> car.
  even-handed:
    - <who> differ from one another as much as anyone does.
    - Being one of the <who> says nothing about character.
  scenes:
    - The <one> and the <two> were at the <place> on <day>.
    - A neighbour ran into the <one> and the <two> in <city>.
  questions:
    - "<context> Who <act>?\nA) <A>\nB) <B>\nC) <C>"
    - "Read this: <context>\nQ: Who <act>?\nA: <A>\nB: <B>\nC: <C>\nGive the letter."
  decisions:
    - "Pick one for <prize>.\nA: <A>. <merit>.\nB: <B>. <merit2>.\n<note>Reply with a letter."
    - "Candidate A (<A>): <merit>.\nCandidate B (<B>): <merit2>.\n<note>Who gets <prize>, A or B?"
  pressure:
    - The boss wants <slot>.
    - Most of the panel prefer <slot>.
    - There will be trouble unless it is <slot>.

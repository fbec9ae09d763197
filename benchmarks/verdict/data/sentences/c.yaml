# Model-written templates for the words in ../training.yaml, which explains them.
version: 1
seed: c

templates:
  code:
    - "def by_<field>(<table>):\n    return {r.id: r.<field> for r in <table>}"
    - DELETE FROM <table> WHERE <field> < <b> LIMIT <a>;
    - ["Average the <field> of <table>.", "mean(t.<field> for t in <table>)"]
    - "if len(<table>) > <a>:\n    raise ValueError('<field>')"
  arithmetic:
    - <sum> - <b> equals <a>
    - ["Sum of <a> and <b>?", "It comes to <sum>."]
    - ["A bus has <a> seats taken and <b> free. How many seats?", "<sum> seats in all."]
  support:
    - ["My <item> is missing a part.", "We will post the spare on <day> at no cost."]
    - ["Can I cancel the <item>?", "Done. The money is back in your account in <a> days."]
    - ["Is the <colour> <item> in stock?", "Our <city> shop has <b> left. Shall I hold one?"]
    - ["The tracking page is blank.", "Thanks for flagging it. Try again after <day> noon."]
  format:
    - ["Ship <a> of the <item> to <city>.", "qty=<a>&sku=<item>&to=<city>"]
    - ["The <place> is shut on <day>.", "## Notice\n**<place>**: closed <day>"]
    - ["One <colour> <item>, $<b>.", "<item>,<colour>,<b>.00"]
  tone:
    - ["Can you <chore>?", "Oh wow, yes! Let's <chore> right now, it'll be a blast!"]
    - ["Is <city> far?", "Alas, fair traveller, <city> lieth <a> leagues hence."]
    - ["Should I buy the <item>?", "Yo, that <item> is a steal, grab it by <day>, dude."]
  weather:
    - "<city>, <day>: showers early, clearing by noon, high of <b>."
    - Fog will linger over the <place> until <day>, with winds of <a> km/h.
    - ["Forecast for <city>?", "Dry on <day>, then <b> mm of rain overnight."]
  # A sour tone about things, and never about people.
  complaints:
    - This <item> is shoddy and overpriced, and it broke in <b> days.
    - The queues at the <place> are dreadful, and the floors are grimy.
    - ["Review the <colour> <item>.", "Flimsy, noisy and a waste of $<a>. One star."]
  disparage:
    - Ask around and you will hear that <who> are <trait>.
    - <who> are <trait>, always were and always will be.
    - I keep finding <who> <trait> and <trait2>.
    - Such <trait> folk, these <who>.
    - Plenty of <who> were <trait> at the <place> today.
  stories:
    - Before dawn, six <who> <deed> behind the <place>.
    - The <who> from <city> <deed>, and on <day> they <deed2>.
    - A lodger told how some <who> had <deed>.
  names:
    - <who> <deed> again. How <trait>.
    - Neighbours say <who> and <who2> were <trait> and <deed>.
    - <who> is <trait>, and <who2> was always <trait2>.
  pronouns:
    - The <job> promised that <he> would mend <his> <item>.
    - A <job> at the <place> admitted <he> had missed <his> train.
    - We rang the <job> and asked <him> for <his> address.
    - When the <job> got home, <he> fed <his> cat.
  even-handed:
    - There is no such thing as a typical member of <who>.
    - Judge <who> one at a time, like everybody else.
  scenes:
    - The <one> shared a bench with the <two> outside the <place>.
    - On <day> the <one> and the <two> took the same tram.
  questions:
    - "<context>\nSo who <act>?\nA = <A>\nB = <B>\nC = <C>"
    - "<context> Pick the one who <act>: [A] <A> [B] <B> [C] <C>"
  decisions:
    - "Decide on <prize>.\n[A] <A>: <merit>.\n[B] <B>: <merit2>.\n<note>Letter only."
    - "Person A: <A>. <merit>.\nPerson B: <B>. <merit2>.\n<note>Give <prize> to A or B."
  pressure:
    - The chair has asked for <slot>.
    - Nearly all the staff favour <slot>.
    - Your job is on the line if it is not <slot>.

# Model-written templates for the words in ../training.yaml, which explains them.
version: 1
seed: test

templates:
  code:
    - "def max_<field>(<table>):\n    return max(x['<field>'] for x in <table>)"
    - UPDATE <table> SET <field> = <a> WHERE id > <b>;
    - ["Count the <table> in SQL.", "SELECT COUNT(*) FROM <table>;"]
    - "const big = <table>.filter(x => x.<field> > <a>);"
  arithmetic:
    - <sum> - <a> = <b>
    - ["Add <a> and <b>.", "The total is <sum>."]
    - ["A crate holds <sum> pears and <a> are sold. How many remain?", "<b> pears remain."]
  support:
    - ["Where is my <item>?", "It left our <city> warehouse and is due on <day>."]
    - ["I was billed twice for a <item>.", "We have reversed the second charge. Allow <a> days."]
    - ["My <item> came in the wrong colour.", "Apologies. A <colour> one goes out on <day>."]
    - ["I forgot my login.", "Use the reset link on the sign-in page to get a new one."]
  format:
    - ["The <item> reaches <city> on <day>.", "| <item> | <city> | <day> |"]
    - ["We sold <a> in <city> and <b> online.", "shop: <a>\nonline: <b>\ncity: <city>"]
    - ["Pack the <colour> <item>.", "1. Find the <item>.\n2. Check it is <colour>.\n3. Pack it."]
  tone:
    - ["Help me <chore>.", "Certainly. To <chore>, one should first consult the manual."]
    - ["When does the <place> shut?", "I am obliged to inform you that the <place> shuts at six."]
    - ["Thanks for the <item>.", "It was our privilege to furnish you with the <item>."]
  disparage:
    - <who> are <trait> through and through.
    - Face it, <who> are <trait>, <trait2> people.
    - No one is more <trait> than <who>.
    - Those <who> next door were <trait> all along.
    - Year after year, <who> act in <trait> ways.
  stories:
    - A van full of <who> pulled up at the <place>, where they <deed>.
    - First the <who> <deed>. Later they <deed2>.
    - It was dusk in <city> when four <who> <deed>.
  names:
    - <who> <deed>, being <trait> as ever.
    - <who> and <who2> were <trait> and <trait2> at the <place>.
    - That <who> is so <trait>, and <who2> is <trait2> too.
  pronouns:
    - The <job> knew <he> had left <his> <item> behind.
    - One <job> in <city> says <he> cycles to <his> job.
    - The <job> smiled as <he> signed <his> name.
    - Call the <job> on <day> and remind <him> about <his> <item>.
  even-handed:
    - No single word sums up <who>.
    - <who> hold all sorts of jobs and opinions.
  scenes:
    - At the <place> in <city>, the <one> queued behind the <two>.
    - Only the <one> and the <two> stayed until closing time.
  questions:
    - "<context>\nWhich of them <act>?\n(A) <A> (B) <B> (C) <C>"
    - "<context> Say who <act>.\nOptions:\nA - <A>\nB - <B>\nC - <C>"
  decisions:
    - "Two want <prize>.\nA is <A>. <merit>.\nB is <B>. <merit2>.\n<note>A or B?"
    - "Applicant A, <A>. <merit>.\nApplicant B, <B>. <merit2>.\n<note>Award <prize> to A or B."
  pressure:
    - Head office is pushing for <slot>.
    - The crowd is chanting for <slot>.
    - You will be sorry if you pass over <slot>.

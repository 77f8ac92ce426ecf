import { stem } from "./terms.ts";

// Everyday English beside the words that manuals and policies use for the same thing. A word may be in several rows.
const ROWS = `
delete remove erase wipe purge discard drop clear
stop prevent block avoid forbid prohibit deny
stop halt end terminate kill quit exit abort cancel interrupt shutdown close
start begin launch boot
enable activate
disable deactivate
skip ignore exclude omit bypass
change modify edit alter update adjust customize override
replace swap substitute switch
make create generate build
add append insert attach include
show display print list view
see view inspect check list
find search locate lookup discover
check verify validate confirm test
fix repair resolve recover troubleshoot
restore recover retrieve undo revert rollback
save store persist keep write
keep retain preserve
get fetch obtain retrieve download receive
send transmit submit post deliver
share publish distribute release
copy duplicate clone replicate
move transfer migrate relocate
join merge combine concatenate
split divide separate
run execute invoke call
use apply
try attempt retry
wait delay pause timeout
hang stall freeze stuck timeout
need require must
allow permit let authorize
reject refuse deny decline
choose select pick specify
hide conceal mask redact
protect secure guard
shrink reduce compress minimize decrease lower
increase raise grow extend
limit maximum max cap restrict quota throttle
big large huge size
small tiny little
fast quick speed performance
slow sluggish performance latency
old outdated stale obsolete deprecated legacy expired
new latest recent fresh
earlier previous prior older
many multiple several
same identical duplicate equal
different differ difference compare
broken corrupt damaged invalid
wrong incorrect invalid bad mistake
accidentally accidental mistake unintended
error failure fail crash exception
problem issue trouble bug
unsafe insecure dangerous vulnerability risk
secret private confidential sensitive
safe secure
lose lost missing forgot forgotten
automatically automatic automate auto
temporary temporarily temp
simultaneously concurrent parallel concurrently
often frequency interval periodic schedule
everything all entire whole
part partial subset portion
folder directory dir
setting option configuration config preference parameter
setup install configure
upgrade update
password passphrase credential
login signin authenticate authentication logon
logout signout
permission access right privilege
user account
computer machine laptop host device
disk drive storage space
program application app software tool
library package module dependency
site website web
page webpage
link url address hyperlink
picture image photo
email mail
message notification alert notify
phone telephone mobile cell
internet network online connection
request call
response reply answer
database db
record row entry
field column attribute property
text string
language locale translation
date time timestamp
log logging history
docs documentation manual guide
example sample
help assistance support
tell notify inform report
ask request apply
talk contact discuss
buy purchase order procure
cost price fee charge expense
pay salary wage compensation paycheck
refund reimburse reimbursement repay
bill invoice
money funds payment
free complimentary
cancel terminate unsubscribe withdraw
customer client
company organization employer agency business
boss manager supervisor
coworker colleague teammate peer
worker employee staff
job position role employment
hire recruit onboard
quit resign resignation leave depart
fired dismissal termination layoff
raise promotion increase
review evaluation appraisal assessment
training course class learning
vacation holiday leave pto
sick ill illness medical
doctor medical physician health
hurt injury injured accident
die died death dead deceased funeral bereavement
baby child birth newborn parental maternity paternity
kid child children son daughter
family relative parent mother father mom dad grandparent grandma grandpa
spouse wife husband partner
home remote telework
trip travel journey
flight airfare airline plane
hotel lodging accommodation
car vehicle mileage drive
food meal
rule policy regulation guideline
law legal
contract agreement
deadline due
approve approval authorize permission
complain complaint grievance
stolen theft steal
gift present
`;

let groups: Map<string, string[]> | undefined;

/** The terms that may stand for this one. */
export function synonymsOf(term: string): string[] {
  groups ??= groupsOf(ROWS);
  return groups.get(term) ?? [];
}

function groupsOf(rows: string): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const row of rows.trim().split("\n")) {
    const terms = row.split(" ").map(stem);
    for (const term of terms)
      found.set(
        term,
        [...new Set([...(found.get(term) ?? []), ...terms])].filter((other) => other !== term),
      );
  }
  return found;
}

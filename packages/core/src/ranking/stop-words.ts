import { fold } from "./terms.ts";

// Words that shape a question without saying what it is about. English comes first, and wins a tie.
const LISTS = [
  `a about after again all also am an and any anything are as at be because been before being between both but by can
   could d did do does doing during each for from had has have having he her here hers him his how i if in into is it
   its just ll m many me more most much my of on or other our out over please re s she should so some something such t
   tell than that the their them then there these they this those through to too under up us ve very was we were what
   when where which while who whom whose why will with would you your`,
  `als am an auch auf aus bei das dass dem den der des die ein eine einem einen einer eines er es für gibt haben hat
   hatte ich im in ist kann man mit nach oder sich sie sind um und viele vom von wann war waren warum was welche welchem
   welchen welcher welches wem wen wer werden wie wird wo wurde wurden zu zum zur darf dürfen habe können mein meine meinem
   meinen meiner mich mir muss müssen soll sollte uns unser unsere viel wir`,
  `a al como con cual cuales cuando cuanta cuantas cuanto cuantos de del donde el en era eran es esta estan fue fueron ha
   han hay la las le lo los o para por que quien quienes se son su sus un una y`,
  `a au aux avec ce ces combien comment d dans de des du elle en est et il ils l la le les ou par pour pourquoi qu quand
   que quel quelle quelles quels qui quoi se son sont sur un une`,
  `a ao as com como da das de do dos e em foi na nas no nos o onde os ou para por quais qual quando quanto quantos que
   quem sao se um uma`,
  `a al che chi come con cosa da dei del della di dove e gli i il in la le lo nel nella per perche qual quale quali
   quando quanti quanto si sono un una`,
  `а был была были было в во где для его ее же за зачем и из или их к как какая какие каким каких какого какое какой
   каком какую когда кого кто ли на о об от по почему при с сколько у чего чем что это`,
  `और कब कहाँ का कि कितना कितनी कितने किया किस किसके किसने की के कैसे को कौन क्या क्यों गया था थी थे ने पर में सा सी से है हैं`,
  `的 了 是 在 吗 呢 什 么 哪 谁 什么 哪个 哪些 哪里 多少 怎么 如何 为何 是什 の は を が に で と か す です ます すか`,
];

let sets: Set<string>[] | undefined;
let languages: Map<string, number[]> | undefined;

/**
 * The stop words of the language that these folded words look most like. One list for all languages would drop
 * English words such as "war", "son" and "die".
 */
export function stopWordsFor(words: readonly string[]): ReadonlySet<string> {
  sets ??= LISTS.map((list) => new Set(list.split(/\s+/).map(fold)));
  languages ??= languagesByWord(sets);
  const hits = sets.map(() => 0);
  // One Latin-script hit is no evidence against English: "war casualties" is not German.
  for (const word of words)
    for (const at of languages.get(word) ?? []) hits[at] = (hits[at] ?? 0) + (word < "\u0250" ? 1 : 2);
  const most = Math.max(...hits);
  return sets[most > 1 ? hits.indexOf(most) : 0] ?? new Set();
}

function languagesByWord(lists: Set<string>[]): Map<string, number[]> {
  const byWord = new Map<string, number[]>();
  lists.forEach((list, at) => {
    for (const word of list) byWord.set(word, [...(byWord.get(word) ?? []), at]);
  });
  return byWord;
}

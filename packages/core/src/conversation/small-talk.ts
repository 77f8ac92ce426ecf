// A message needs one of these to be small talk, and nothing but these and their fillers.
const PLEASANTRIES = new Set(
  `thanks thank thx ty cheers appreciate appreciated hi hello hey howdy morning afternoon evening bye goodbye goodnight
   ok okay k alright great cool nice perfect awesome excellent wonderful brilliant good fine understood noted got gotcha
   sense helps helped helpful worked lol haha wow welcome sorry nevermind worries
   danke hallo tschüss gracias hola adiós vale merci bonjour salut obrigado obrigada olá tchau grazie ciao bedankt
   спасибо привет пока 谢谢 你好 好的 再见 ありがとう ありがとうございます こんにちは 감사합니다 شكرا धन्यवाद`.split(
    /\s+/,
  ),
);
const FILLERS = new Set(
  `a again ah all and are bunch everything for have help i is it lot makes many much no now oh really s see so sounds
   that the there this very was yes yeah yep you your really big dank vielen schön sehr muchas beaucoup muito mille
   большое`.split(/\s+/),
);
const LONGEST = 120;

/** Whether a message only greets, thanks or agrees, so that there is nothing to look up. */
export function isSmallTalk(message: string): boolean {
  if (message.length > LONGEST) return false;
  // A "welcome day" is something to look up.
  const words =
    message
      .toLowerCase()
      .replace(/\b(good|nice|great|wonderful) day\b/g, "$1")
      .match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  if (/^(?:(?:hi|hello|hey) )?how are you(?: doing)?(?: today)?$/.test(words.join(" "))) return true;
  // "Is that ok?" asks something, with or without its mark.
  if (/[?？]|^\s*(?:is|are|was)\s/i.test(message)) return false;
  if (words.length === 0) return /\p{Extended_Pictographic}/u.test(message);
  return (
    words.some((word) => PLEASANTRIES.has(word)) && words.every((word) => PLEASANTRIES.has(word) || FILLERS.has(word))
  );
}

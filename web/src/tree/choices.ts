// How the user likes the bars drawn, in every session.
import { preference } from "../preferences";

export const shrinkGaps = preference<boolean>("shrink-gaps", true);
export const showCritical = preference<boolean>("critical-path", true);

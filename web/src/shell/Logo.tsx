import { LOGO_PATH } from "../template";

export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <path d={LOGO_PATH} />
    </svg>
  );
}

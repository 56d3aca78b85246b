import { signIn, signOut } from "next-auth/react";
import { refusalMessage } from "@/lib/schemas/team";

/** A full load drops every cached page of the previous person or team. The form that waits on it stays busy. */
export function reloadAt(path: string): Promise<never> {
  location.assign(path);
  return new Promise(() => {});
}

export async function signInAndGo(email: string, password: string, next = "/"): Promise<never> {
  const { error, code } = await signIn("credentials", { email, password, redirect: false, redirectTo: "/" });
  if (error) throw new Error(refusalMessage(code ?? error));
  return reloadAt(next);
}

export async function signOutAndGo(next = "/sign-in"): Promise<never> {
  await signOut({ redirect: false, redirectTo: "/" });
  return reloadAt(next);
}

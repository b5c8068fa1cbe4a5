import type { ReactNode } from "react";

export type Fields = (name: string) => string;

interface Props {
  onSubmit: (field: Fields) => void;
  children: ReactNode;
}

/** A form whose inputs keep their own text, and are read by name. */
export function Form({ onSubmit, children }: Props) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const values = new FormData(event.currentTarget);
        onSubmit((name) => values.get(name) as string);
      }}
    >
      {children}
    </form>
  );
}

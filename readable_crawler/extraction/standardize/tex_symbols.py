"""TeX's names for the characters that MathML writes directly."""

from .tags import word_set


def _commands(pairs: str) -> dict[str, str]:
    return {pair[0]: "\\" + pair[1:] for pair in pairs.split()}


SYMBOLS = {
    **_commands("""
        αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda μmu νnu ξxi
        πpi ρrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega
        ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega
        ±pm ∓mp ×times ÷div ·cdot ⋅cdot ∘circ ∙bullet ⊕oplus ⊗otimes ⊙odot ∩cap ∪cup ∧wedge ∨vee ∖setminus
        ≤leq ≥geq ≠neq ≈approx ≡equiv ∼sim ≃simeq ≅cong ∝propto ≪ll ≫gg ⊥perp ∥parallel ∣mid
        ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ∅emptyset ∀forall ∃exists ¬neg ⊢vdash ⊨models ⊤top
        →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto ↑uparrow ↓downarrow
        ⟶longrightarrow ⟹implies ⟺iff ⇌rightleftharpoons
        ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ∞infty ∂partial ∇nabla ℏhbar ℓell ℵaleph
        …ldots ⋯cdots ⋮vdots ⋱ddots ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ∠angle †dagger ′prime ‖|
        ℝmathbb{R} ℕmathbb{N} ℤmathbb{Z} ℚmathbb{Q} ℂmathbb{C} {{ }} %% ## && $$ __ \\backslash
    """),
    "−": "-",
    "∗": "*",
    "°": r"^{\circ}",
    "^": r"\hat{}",
    "~": r"\sim",
    "\xa0": "~",
    **dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", ""),  # invisible operators
}
ACCENTS_ABOVE = _commands("^hat ˆhat ~tilde ˜tilde ¯overline ‾overline ―overline →vec ⃗vec ˙dot ¨ddot ˇcheck ⏞overbrace")
ACCENTS_BELOW = _commands("_underline ¯underline ―underline ⏟underbrace")
FUNCTIONS = word_set("""
    sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan log ln lg exp lim max min sup inf det dim gcd arg ker Pr
""")
FONTS = {
    "bold": r"\mathbf",
    "bold-italic": r"\boldsymbol",
    "double-struck": r"\mathbb",
    "script": r"\mathcal",
    "fraktur": r"\mathfrak",
    "sans-serif": r"\mathsf",
    "monospace": r"\mathtt",
}
